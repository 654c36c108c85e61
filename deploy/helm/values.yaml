# docs/kubernetes.md explains how to use these values.

image:
  # Required. There is no published image, so build the Dockerfile and push it to your own registry.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Such as [{name: my-registry}].
  pullSecrets: []
  # The USER_ID that the image was built with.
  userId: 1000

ingress:
  # The hub's domain, such as roam.example.com. Without it there is no Ingress, and you use `kubectl port-forward`.
  host: ""
  className: ""
  # The Secret with the certificate. The default is RELEASE-tls, which cert-manager can fill.
  tlsSecret: ""
  # Any controller must pass WebSockets, allow an hour of silence, not buffer responses, and accept bodies of 32 MB.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 32m
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"

joinToken:
  # A Secret whose key `token` has 20 or more letters, digits, - and _. Without it, the chart generates a token.
  existingSecret: ""

# The settings of config.toml, for the hub and the workers. `hub.config` and `workers.config` override them.
config: {}

# Git on the workers.
git:
  # The author of the agents' commits.
  name: ""
  email: ""
  # A Secret whose key `credentials` has a line such as https://USER:TOKEN@git.example.com for each host.
  # For GitHub, GH_TOKEN in the workers' environment is enough.
  credentialsSecret: ""

hub:
  # The address that browsers use, if it is not https:// and `ingress.host`.
  publicUrl: ""
  config: {}
  # Keep the agents' keys out of these two, or the hub will run agents too.
  env: []
  envFrom: []
  # Kubernetes does not let you change these two after the first install.
  storage:
    size: 10Gi
    className: ""
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { cpu: "2", memory: 2Gi }
  seccompProfile: { type: RuntimeDefault }
  appArmorProfile: {}
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

workers:
  # While this is null, there is one worker at first, and `helm upgrade` keeps what `kubectl scale` has set.
  replicas: null
  config:
    # Further agents go to another worker, or wait in the hub's queue.
    max_working: 4
  # The agents' variables, as in a container's spec. For keys, use envFrom: [{secretRef: {name: agent-keys}}].
  env: []
  envFrom: []
  # A shell script that runs with those variables each time that a worker's pod starts, before roam does.
  setup: ""
  # How long a worker that is stopping waits for its agents' turns to end, before it interrupts them.
  drainSeconds: 300
  # How much longer it gets to copy its agents to other workers, before Kubernetes kills it.
  moveSeconds: 300
  # Kubernetes does not let you change these two after the first install.
  storage:
    size: 50Gi
    className: ""
  # A worker that exceeds its memory limit is restarted, with all of its agents.
  resources:
    requests: { cpu: "1", memory: 4Gi }
    limits: { cpu: "4", memory: 8Gi }
  # Codex's sandbox needs other profiles than these defaults.
  seccompProfile: { type: RuntimeDefault }
  appArmorProfile: {}
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Workers accept no connections, and can reach only DNS, the hub and the public internet.
networkPolicy:
  enabled: true
  # Where the cluster's DNS is, as the `to` of an egress rule.
  dns:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: kube-system }
      podSelector:
        matchLabels: { k8s-app: kube-dns }
  # Further egress rules, such as [{to: [{ipBlock: {cidr: 10.1.2.3/32}}], ports: [{port: 443}]}].
  extraEgress: []
