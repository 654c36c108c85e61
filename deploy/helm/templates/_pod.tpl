{{/*
What the hub's pod and the workers' pods have in common. Unless it says otherwise, each template takes a dict of
`root`, `component` ("hub" or "worker"), `values` (.Values.hub or .Values.workers) and `files` (its settings files).
*/}}

{{/* The fields of a StatefulSet's spec, apart from its replicas and its pod's spec. */}}
{{- define "roam.statefulSet" -}}
serviceName: {{ include "roam.name" .root }}-{{ .component }}
# With the default policy, one pod that is not ready would block all scaling, and the upgrade that repairs it.
podManagementPolicy: Parallel
selector:
  matchLabels: {{- include "roam.selector" (list .root .component) | nindent 4 }}
# Whatever could not move to another worker is still on the volume.
persistentVolumeClaimRetentionPolicy: { whenScaled: Retain, whenDeleted: Retain }
volumeClaimTemplates:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      {{- with .values.storage.className }}
      storageClassName: {{ quote . }}
      {{- end }}
      resources:
        requests:
          storage: {{ .values.storage.size }}
{{- end }}

{{- define "roam.podMetadata" -}}
labels: {{- include "roam.selector" (list .root .component) | nindent 2 }}
annotations:
  kubectl.kubernetes.io/default-container: roam
  # This restarts the pod when its settings change.
  checksum/settings: {{ sha256sum .files | quote }}
  {{- with .values.podAnnotations }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* The fields of a pod's spec, apart from its containers and volumes. */}}
{{- define "roam.pod" -}}
{{- $image := .root.Values.image -}}
automountServiceAccountToken: false
# A Service named "roam" would otherwise set ROAM_PORT.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ int $image.userId }}
  runAsGroup: {{ int $image.userId }}
  fsGroup: {{ int $image.userId }}
  # The default would open every private file to the group at each start, and ssh refuses such keys.
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    {{- toYaml .values.seccompProfile | nindent 4 }}
  {{- with .values.appArmorProfile }}
  appArmorProfile: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- with $image.pullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- range $key, $value := pick .values "nodeSelector" "tolerations" "affinity" }}
{{- with $value }}
{{ $key }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}

{{/* The fields that every container has. */}}
{{- define "roam.container" -}}
{{- $image := .root.Values.image -}}
{{- $repository := required "Set image.repository. roam has no published image, so build its Dockerfile and push the result to your own registry." $image.repository -}}
image: {{ printf "%s:%s" $repository ($image.tag | default .root.Chart.AppVersion | toString) | quote }}
imagePullPolicy: {{ $image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
{{- end }}

{{/*
An init container. A volume's root belongs to root, and so would the folders that Kubernetes makes for a subPath. roam,
git and ssh need folders that their user owns.
*/}}
{{- define "roam.prepare" -}}
- name: prepare
  {{- include "roam.container" . | nindent 2 }}
  command:
    - sh
    - -ec
    - |
      mkdir -p -m 700 /data/state /data/repos /data/home
      [ -n "$(ls -A /data/home)" ] || cp -R /home/roam/. /data/home
      install -m 600 /settings/config.toml /data/state/config.toml
  resources: {{- toYaml .values.resources | nindent 4 }}
  volumeMounts:
    - { name: data, mountPath: /data }
    - { name: settings, mountPath: /settings, readOnly: true }
{{- end }}

{{/* The same folders as with Docker Compose. */}}
{{- define "roam.mounts" -}}
- { name: data, subPath: state, mountPath: /state }
- { name: data, subPath: home, mountPath: /home/roam }
- { name: data, subPath: repos, mountPath: /repos }
- { name: run, mountPath: /run/roam }
{{- with .values.volumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "roam.volumes" -}}
- name: settings
  secret: { secretName: {{ include "roam.name" .root }}-{{ .component }}-settings }
- name: join
  secret:
    secretName: {{ include "roam.joinSecret" .root | quote }}
    items: [{ key: token, path: token }]
# The image's entry point writes the container's variables here, so this keeps API keys off the node's disk.
- name: run
  emptyDir: { medium: Memory, sizeLimit: 8Mi }
{{- with .values.volumes }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/*
Restarting the container ends every agent's turn, and the keeper replaces a crashed or hung server without doing that.
So this probe asks the keeper, and not the server. It takes no argument.
*/}}
{{- define "roam.livenessProbe" -}}
exec:
  command:
    - node
    - --eval
    - |
      process.exitCode = 1;
      net.connect('/state/keeper.sock').end('{"type":"describe"}').on('data', () => process.exit(0));
periodSeconds: 30
timeoutSeconds: 20
failureThreshold: 10
{{- end }}

{{/* These two take the root context, and give the data of a Secret. */}}
{{- define "roam.hubFiles" -}}
{{- $config := mergeOverwrite (deepCopy .Values.config) .Values.hub.config (dict "join_token_file" "/etc/roam/join/token") -}}
config.toml: {{ toToml $config | b64enc | quote }}
{{- end }}

{{- define "roam.workerFiles" -}}
config.toml: {{ mergeOverwrite (deepCopy .Values.config) .Values.workers.config | toToml | b64enc | quote }}
gitconfig: {{ include "roam.gitconfig" .Values.git | b64enc | quote }}
{{- end }}

{{/* Takes .Values.git. The second helper only reads, because git's own would try to write to the Secret. */}}
{{- define "roam.gitconfig" -}}
[user]
{{- range $key, $value := pick . "name" "email" }}
{{- with $value }}
  {{ $key }} = {{ quote . }}
{{- end }}
{{- end }}
[credential "https://github.com"]
  helper = !gh auth git-credential
{{- if .credentialsSecret }}
[credential]
  helper = "!f() { [ $1 != get ] || git credential-store --file /etc/roam/git/credentials get; }; f"
{{- end }}
{{ end }}
