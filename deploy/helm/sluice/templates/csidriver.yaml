apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: fuse.csi.fluid.io
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  attachRequired: false
  podInfoOnMount: true
  # Otherwise kubelet would walk the remote data to change its group.
  fsGroupPolicy: None
  # An inline volume would let any pod's author name any dataset.
  volumeLifecycleModes: [Persistent]
---
# Through this one the node plugin serves FUSE pods, workers and sidecars that have no privileges.
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: agent.csi.sluice.dev
  labels:
    {{- include "sluice.labels" . | nindent 4 }}
    security.openshift.io/csi-ephemeral-volume-profile: restricted
spec:
  attachRequired: false
  podInfoOnMount: true
  fsGroupPolicy: None
  volumeLifecycleModes: [Ephemeral]
