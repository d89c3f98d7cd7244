# An object store in the memory of two nodes. Pods mount the claim at /var/run/vineyard.
apiVersion: data.fluid.io/v1alpha1
kind: Dataset
metadata:
  name: vineyard
---
apiVersion: data.fluid.io/v1alpha1
kind: VineyardRuntime
metadata:
  name: vineyard
spec:
  replicas: 2
  tieredstore:
    levels:
      - {mediumtype: MEM, quota: 256Mi}
