package rig

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
)

// Binary is the program that the image was made from.
var Binary, _ = filepath.Abs(filepath.Join(Repository, "dist/sluice"))

// Outcome is how a command has ended.
type Outcome struct {
	Out, Err string
	Code     int
}

// Command runs a program to its end, and checks that it has shown no secret.
func Command(t require.TestingT, command *exec.Cmd) Outcome {
	var out, problems bytes.Buffer
	command.Stdout, command.Stderr = &out, &problems
	err := command.Run()
	require.NotNil(t, command.ProcessState, "%v", err)
	assert.NotContains(t, out.String()+problems.String(), "MARKED")
	return Outcome{out.String(), problems.String(), command.ProcessState.ExitCode()}
}

// Sluice runs the command line in the case's namespace.
func (c *Case) Sluice(t require.TestingT, args ...string) Outcome {
	return Command(t, exec.Command(Binary, append(args, "-n", c.Namespace)...))
}

// AsPlugin returns a kubectl command that finds the binary under its plugin names.
func AsPlugin(t testing.TB, args ...string) *exec.Cmd {
	dir := t.TempDir()
	for _, name := range []string{"kubectl-sluice", "kubectl_complete-sluice"} {
		require.NoError(t, os.Symlink(Binary, filepath.Join(dir, name)))
	}
	command := exec.Command("kubectl", args...)
	command.Env = append(os.Environ(), "PATH="+dir+":"+os.Getenv("PATH"))
	return command
}

// Tenant returns the flag for a user who may read the namespace, but not its Secrets or logs, and nothing else.
func (c *Case) Tenant() string {
	read := []string{"get", "list"}
	c.Create(&rbacv1.Role{ObjectMeta: c.Meta("tenant"), Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"pods", "events", "persistentvolumeclaims"}, Verbs: read},
		{APIGroups: []string{"data.fluid.io"}, Resources: []string{"*"}, Verbs: read},
	}}, &rbacv1.RoleBinding{
		ObjectMeta: c.Meta("tenant"), RoleRef: rbacv1.RoleRef{Kind: "Role", Name: "tenant"},
		Subjects: []rbacv1.Subject{{Kind: "User", Name: c.Namespace}},
	})
	return "--as=" + c.Namespace
}
