{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "roam.name" . }}-worker
  labels: {{- include "roam.labels" (list . "worker") | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "roam.selector" (list . "worker") | nindent 6 }}
  # There is no ingress rule, so nothing can connect to a worker.
  policyTypes: [Ingress, Egress]
  egress:
    - to: {{- toYaml .Values.networkPolicy.dns | nindent 8 }}
      ports:
        - { protocol: UDP, port: 53 }
        - { protocol: TCP, port: 53 }
    - to:
        - podSelector:
            matchLabels: {{- include "roam.selector" (list . "hub") | nindent 14 }}
      ports:
        - { protocol: TCP, port: 7626 }
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except:
              # Private networks.
              - 10.0.0.0/8
              - 172.16.0.0/12
              - 192.168.0.0/16
              # Reserved ranges that clusters and VPNs use as private ones.
              - 100.64.0.0/10
              - 192.0.0.0/24
              - 198.18.0.0/15
              - 240.0.0.0/4
              # The clouds' metadata services, which hand out the node's credentials. The second is Azure's.
              - 169.254.0.0/16
              - 168.63.129.16/32
        # IPv6's public addresses.
        - ipBlock:
            cidr: 2000::/3
    {{- with .Values.networkPolicy.extraEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
