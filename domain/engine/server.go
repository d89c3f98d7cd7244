package engine

import "github.com/sluice/sluice/domain/dataset"

// Server holds what only the workers and masters have that clients read from.
type Server struct {
	// Service names the headless Service below which each pod has a name.
	Service string
	// OnePerNode keeps the role's pods apart. WithData gives a master the Dataset's node affinity, as workers have.
	OnePerNode, WithData bool
	Listener
	// Lives is a command that must succeed for the container to stay, and PreStop one that runs before it stops.
	Lives, PreStop []string
	// Beside are further containers with the same image, variables and volumes.
	Beside []Process
}

// Listener is the ports of a container. It is ready once ReadyPort takes a connection, or answers ReadyPath if that is
// set.
type Listener struct {
	Ports     []Port
	ReadyPort int
	ReadyPath string
}

// Process is a further container.
type Process struct {
	Name    string
	Command []string
	Listener
}

// Program is the sluice binary in a worker or master that has an agent.
const Program = dataset.BinaryDir + "/" + dataset.CurrentVersion + "/" + dataset.BinaryName
