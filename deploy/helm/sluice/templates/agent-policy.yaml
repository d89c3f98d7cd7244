{{/* Pod Security admits any inline volume, so this keeps the agents' to the pods that Sluice has made. */}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: sluice-agent
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  matchConditions:
    - name: has-such-a-volume
      expression: object.spec.?volumes.orValue([]).exists(v, has(v.csi) && v.csi.driver == "agent.csi.sluice.dev")
    - name: not-the-controller
      expression: request.userInfo.username != "system:serviceaccount:{{ .Release.Namespace }}:sluice-controller"
  validations:
    {{- /* These are the selectors of the webhook for sidecars, which checks each such volume that it has not added. */}}
    - expression: >-
        {{ .Values.webhook.enabled }} && request.namespace != "{{ .Release.Namespace }}" &&
        object.metadata.?labels[?"serverless.fluid.io/inject"].orValue("") in ["true", "True", "TRUE"] &&
        !(object.metadata.?labels[?"fluid.io/enable-injection"].orValue("") in ["false", "False", "FALSE"]) &&
        !object.metadata.?labels[?"sluice.dev/dataset"].hasValue()
      message: >-
        only pods that Sluice has made may have a volume of the driver agent.csi.sluice.dev: name the dataset's claim,
        or copy a pod that has a sidecar with its labels and annotations
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: sluice-agent
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  policyName: sluice-agent
  validationActions: [Deny]
