package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/fx"
)

func TestEveryRoleAndListOfRolesWires(t *testing.T) {
	names := slices.Sorted(maps.Keys(roles))
	lists := append(slices.Clone(names), strings.Join(names, ","), "controller,node", " Node, node")
	for _, list := range lists {
		t.Run(list, func(t *testing.T) {
			flags := pflag.NewFlagSet("sluice", pflag.ContinueOnError)
			wire := wiring(flags)
			require.NoError(t, flags.Parse([]string{"--role=" + list}))
			app, err := wire()
			require.NoError(t, err)
			assert.NoError(t, fx.ValidateApp(app, fx.NopLogger))
		})
	}
}

func TestBadFlagsGiveOneClearLine(t *testing.T) {
	// An empty kubeconfig keeps every case away from any real cluster.
	empty := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(empty, nil, 0o600))
	t.Setenv("KUBECONFIG", empty)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	t.Setenv("NODE_NAME", "")
	for args, starts := range map[string]string{
		"--log-level=info":   "no role was given: set --role to agent, controller, node",
		"--role=node,worker": `role "worker" is unknown: use agent, controller, node`,
		"--role=agent --log-level=loud": `--log-level "loud" is unknown: use debug, info, warn ` +
			`or error`,
		"--role=agent --frozen-after=10ms":         "--frozen-after must be at least 1s",
		"--role=agent --mount-point=data":          "--mount-point must be an absolute path",
		"--role=agent --mount-point=/no/such/root": "the agent needs --plan, --report",
		"--role=controller --config-storage=vault": `--config-storage "vault" is unknown: use configmap or ` +
			`secret`,
		"--role=controller --mount-root=/mnt/..":          "--mount-root must be an absolute path below /",
		"--role=controller":                               "find the cluster: run in a pod, or set KUBECONFIG",
		"--role=node":                                     "the node's name is missing: set --node-name or NODE_NAME",
		"--role=node --node-name=n --publish-method=copy": `--publish-method: publish method "copy" is unknown`,
		"--role=node --node-name=n --kubelet-root=here":   "--kubelet-root must be an absolute path",
		"pre-stop": "--mount-point must be an absolute path",
	} {
		t.Run(args, func(t *testing.T) {
			command := newCommand()
			command.SetArgs(strings.Fields(args))
			command.SetOut(io.Discard)
			err := command.ExecuteContext(t.Context())
			require.Error(t, err)
			assert.True(t, strings.HasPrefix(err.Error(), starts), err.Error())
			assert.NotContains(t, err.Error(), "\n")
		})
	}
}

func TestRoleThatFailsStopsTheOthersAndGivesItsError(t *testing.T) {
	failure, stopped := errors.New("lost the lease"), false
	err := run(t.Context(),
		fx.Options(fx.Supply(slog.New(slog.DiscardHandler)),
			fx.Invoke(func(lifecycle fx.Lifecycle, shutdowner fx.Shutdowner) {
				background(lifecycle, shutdowner, func(ctx context.Context) error {
					<-ctx.Done()
					stopped = true
					return nil
				})
				background(lifecycle, shutdowner, func(context.Context) error { return failure })
			})))
	assert.ErrorIs(t, err, failure)
	assert.True(t, stopped)
}
