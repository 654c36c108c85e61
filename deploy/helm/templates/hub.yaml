{{- $name := printf "%s-hub" (include "roam.name" .) }}
{{- $pod := dict "root" . "component" "hub" "values" .Values.hub "files" (include "roam.hubFiles" .) }}
# The settings are a Secret, because they can hold keys.
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-settings
  labels: {{- include "roam.labels" (list . "hub") | nindent 4 }}
data: {{- $pod.files | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "roam.labels" (list . "hub") | nindent 4 }}
spec:
  selector: {{- include "roam.selector" (list . "hub") | nindent 4 }}
  ports:
    - { name: http, port: 7626, targetPort: http }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "roam.labels" (list . "hub") | nindent 4 }}
spec:
  replicas: 1
  {{- include "roam.statefulSet" $pod | nindent 2 }}
  template:
    metadata: {{- include "roam.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "roam.pod" $pod | nindent 6 }}
      initContainers: {{- include "roam.prepare" $pod | nindent 8 }}
      containers:
        - name: roam
          {{- include "roam.container" $pod | nindent 10 }}
          env:
            - { name: ROAM_PORT, value: "7626" }
            - { name: ROAM_PUBLIC_URL, value: {{ include "roam.publicUrl" . | quote }} }
            {{- with .Values.hub.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- with .Values.hub.envFrom }}
          envFrom: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - { name: http, containerPort: 7626 }
          readinessProbe:
            httpGet: { path: /api/v1/health, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe: {{- include "roam.livenessProbe" . | nindent 12 }}
          resources: {{- toYaml .Values.hub.resources | nindent 12 }}
          volumeMounts:
            {{- include "roam.mounts" $pod | nindent 12 }}
            - { name: join, mountPath: /etc/roam/join, readOnly: true }
      volumes: {{- include "roam.volumes" $pod | nindent 8 }}
