{{/* The start of every object's name. Kubernetes allows a StatefulSet's name 52 characters, and "-worker" takes 7. */}}
{{- define "roam.name" -}}
{{- contains "roam" .Release.Name | ternary .Release.Name (printf "%s-roam" .Release.Name) | replace "." "-" | trunc 45 | trimSuffix "-" -}}
{{- end }}

{{- define "roam.joinSecret" -}}
{{- .Values.joinToken.existingSecret | default (printf "%s-join" (include "roam.name" .)) -}}
{{- end }}

{{- define "roam.publicUrl" -}}
{{- $fromIngress := empty .Values.ingress.host | ternary "http://localhost:7626" (printf "https://%s" .Values.ingress.host) -}}
{{- .Values.hub.publicUrl | default $fromIngress -}}
{{- end }}

{{/* These two take a list of the root context and a component, which is "hub" or "worker". */}}
{{- define "roam.selector" -}}
app.kubernetes.io/name: roam
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "roam.labels" -}}
{{ include "roam.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}
