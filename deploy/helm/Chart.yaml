apiVersion: v2
name: roam
description: A roam hub, and a pool of workers that run its coding agents
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
