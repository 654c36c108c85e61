{{- if not .Values.joinToken.existingSecret }}
{{- $name := include "roam.joinSecret" . }}
{{- $installed := lookup "v1" "Secret" .Release.Namespace $name }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "roam.labels" (list . "hub") | nindent 4 }}
data:
  # An upgrade keeps the token that is installed.
  token: {{ dig "data" "token" (randAlphaNum 40 | b64enc) $installed | quote }}
{{- end }}
