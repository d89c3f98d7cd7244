package apiserver

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/sluice/sluice/tests/integration/harness"
)

// StartController runs the controller with the chart's arguments, rights and one core. The caller stops it.
func (s *Server) StartController(t testing.TB, values ...string) (*harness.Process, harness.Health) {
	t.Helper()
	health := harness.NewHealth()
	args := slices.Concat(s.Args(t, "Deployment", "sluice-controller", values...), health.Flags(),
		[]string{"--leader-elect-namespace=" + Namespace})
	command := exec.Command(harness.Binary(), args...)
	command.Env = []string{"KUBECONFIG=" + s.Kubeconfig(t, "sluice-controller", ""), "GOMAXPROCS=1"}
	return harness.Start(t, command), health
}
