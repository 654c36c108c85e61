{{- $name := printf "%s-worker" (include "roam.name" .) }}
{{- $workers := .Values.workers }}
{{- $pod := dict "root" . "component" "worker" "values" $workers "files" (include "roam.workerFiles" .) }}

{{- /* What a container needs to act as the agents do. */}}
{{- define "roam.agentFields" -}}
env:
  # A worker dials the hub, so nothing outside its pod needs to reach it.
  - { name: ROAM_HOST, value: 127.0.0.1 }
  {{- with .values.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with .values.envFrom }}
envFrom: {{- toYaml . | nindent 2 }}
{{- end }}
resources: {{- toYaml .values.resources | nindent 2 }}
volumeMounts:
  {{- include "roam.mounts" . | nindent 2 }}
  - { name: settings, subPath: gitconfig, mountPath: /etc/gitconfig, readOnly: true }
  {{- if .root.Values.git.credentialsSecret }}
  - { name: git, mountPath: /etc/roam/git, readOnly: true }
  {{- end }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-settings
  labels: {{- include "roam.labels" (list . "worker") | nindent 4 }}
data: {{- $pod.files | nindent 2 }}
---
# While nodes are drained, workers stop one at a time, so that their agents have somewhere to go.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "roam.labels" (list . "worker") | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "roam.selector" (list . "worker") | nindent 6 }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "roam.labels" (list . "worker") | nindent 4 }}
spec:
  {{- if not (kindIs "invalid" $workers.replicas) }}
  replicas: {{ int $workers.replicas }}
  {{- end }}
  {{- include "roam.statefulSet" $pod | nindent 2 }}
  template:
    metadata: {{- include "roam.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "roam.pod" $pod | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $workers.drainSeconds $workers.moveSeconds }}
      initContainers:
        {{- include "roam.prepare" $pod | nindent 8 }}
        {{- with $workers.setup }}
        - name: setup
          {{- include "roam.container" $pod | nindent 10 }}
          {{- /* Kubernetes would turn $$ into $, and expand $(NAME). */}}
          command: [bash, -ec, {{ replace "$" "$$" . | quote }}]
          {{- include "roam.agentFields" $pod | nindent 10 }}
        {{- end }}
      containers:
        - name: roam
          {{- include "roam.container" $pod | nindent 10 }}
          {{- include "roam.agentFields" $pod | nindent 10 }}
          readinessProbe:
            exec: { command: [roam, status] }
            periodSeconds: 10
            timeoutSeconds: 20
          livenessProbe: {{- include "roam.livenessProbe" . | nindent 12 }}
          lifecycle:
            preStop:
              exec: { command: [roam, machine, drain, local, --within, {{ int $workers.drainSeconds }}s] }

        # Only this container has the join token, so that agents cannot read it. It is no init container, because
        # `roam join` needs a server, and a server resumes the volume's agents. It talks to the other container's server
        # through the socket in /state, which is read-only here so that no server can start in this container.
        - name: join
          {{- include "roam.container" $pod | nindent 10 }}
          command:
            - tini
            - -g
            - --
            - sh
            - -c
            - |
              join() { printf '%s/join#%s' "$HUB_URL" "$(cat /etc/roam/join/token)" | roam join - --name "$POD_NAME"; }
              until roam status >/dev/null 2>&1 && join; do sleep 2; done
              touch /tmp/joined
              exec sleep infinity
          env:
            - { name: ROAM_HOST, value: 127.0.0.1 }
            - { name: HUB_URL, value: "http://{{ include "roam.name" . }}-hub.{{ .Release.Namespace }}.svc:7626" }
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          readinessProbe:
            exec: { command: [test, -e, /tmp/joined] }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 10m, memory: 32Mi }
            limits: { cpu: "1", memory: 256Mi }
          volumeMounts:
            - { name: data, subPath: state, mountPath: /state, readOnly: true }
            - { name: join, mountPath: /etc/roam/join, readOnly: true }
      volumes:
        {{- include "roam.volumes" $pod | nindent 8 }}
        {{- with .Values.git.credentialsSecret }}
        - name: git
          secret:
            secretName: {{ quote . }}
            items: [{ key: credentials, path: credentials }]
        {{- end }}
