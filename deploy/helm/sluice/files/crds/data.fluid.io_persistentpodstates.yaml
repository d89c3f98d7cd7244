---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: persistentpodstates.data.fluid.io
spec:
  group: data.fluid.io
  names:
    kind: PersistentPodState
    listKind: PersistentPodStateList
    plural: persistentpodstates
    singular: persistentpodstate
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.lastUpdateTime
      name: Updated
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          PersistentPodState records the node of each of a runtime's workers, so that a new pod can return to its cache.
          Sluice makes and removes it; users only read it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: PersistentPodStateSpec is empty.
            type: object
          status:
            description: PersistentPodStateStatus holds the nodes.
            properties:
              lastUpdateTime:
                description: LastUpdateTime is when podStates last changed.
                format: date-time
                type: string
              podStates:
                additionalProperties:
                  description: PodState is where a worker was last ready.
                  properties:
                    nodeName:
                      description: NodeName is the name of the Node object.
                      type: string
                  type: object
                description: PodStates maps a worker's name to where it was last ready.
                type: object
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
