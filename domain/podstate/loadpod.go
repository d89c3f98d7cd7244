package podstate

// LoadPod is the pod of one run of a DataLoad.
type LoadPod struct {
	Name                           string
	Succeeded, Failed, Terminating bool
	Container                      ContainerState
}
