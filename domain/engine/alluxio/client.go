package alluxio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/relay"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/mountmode"
)

func (e Engine) client(in engine.Inputs) engine.Component {
	c := e.Fuse.Container(in.Dir, dataset.Client, e.FuseImage)
	c.Mounter, c.Unprivileged, c.Writable, c.FileSystemType = mountmode.Agent, false, true, "fuse.alluxio-fuse"
	c.HostNetwork, c.Relayed, c.FixedHelpers = e.fuseOnHostNetwork(), true, true
	return engine.Component{
		Container: c, Config: e.clientConfig, Invalid: e.checkPorts(in.UID),
		Caching: engine.Caching{Style: cache.Style{Pooled: true}, Warm: warm.Support{Runner: warm.FirstMaster}},
	}
}

// clientConfig has one mount, of the whole dataset. It holds no key: only the master and the workers reach the stores.
func (e Engine) clientConfig(in engine.Inputs) (fuseconfig.Config, *fault.Fault) {
	options, _ := e.fuseOptions(in.Spec)
	var own []string
	if in.Namespace.Restricted { // it looks its user up by name, and the image has none for that UID
		own = []string{"-Duser.name=root"}
	}
	for _, option := range slices.Concat(e.JVMOptions, e.Fuse.JVMOptions) {
		own = append(own, strings.TrimSpace(option))
	}
	java := jvm{fuseJars, "alluxio.fuse.AlluxioFuse", cmp.Or(e.Fuse.MemoryLimit, fuseMemory), client.FilesDir, own}
	mount := client.Mount{
		Name: Name, Path: "/", ReadOnly: in.Spec.ReadOnly(),
		Relay: &relay.Spec{Kind: relay.Alluxio, Timeout: relay.DefaultTimeout},
		Process: client.Process{
			Args: append(java.command(), "-m", client.TargetDir, "-a", root(in.Spec), "-o",
				strings.Join(options, ",")),
			Files: e.siteFiles(in, e.Fuse, nil, "WARN"),
		},
	}
	s := e.sourcesOf(in)
	config := fuseconfig.Config{
		Files: map[string][]byte{}, Mounts: []dataset.MountPath{{Name: Name, Path: "/"}}, Refused: s.refused,
		Secrets: in.SecretUses(s.paths),
	}
	tooLarge := config.SetRevision(&client.Plan{Mounts: []client.Mount{mount}})
	return config, tooLarge
}

// fuseOptions also returns what it ignores of fuse.args. By default, an edit of a read-only dataset shows within 10 s.
func (e Engine) fuseOptions(spec dataset.Spec) (options, ignored []string) {
	if spec.ReadOnly() {
		options = []string{"auto_cache", "attr_timeout=10", "entry_timeout=10"}
	}
	for i, arg := range e.FuseArgs {
		if list, given := strings.CutPrefix(strings.TrimSpace(arg), "--fuse-opts="); given {
			options = strings.FieldsFunc(list, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
		} else if strings.TrimSpace(arg) != "fuse" {
			ignored = append(ignored, fmt.Sprintf("fuse.args[%d]", i))
		}
	}
	options = slices.DeleteFunc(options, func(option string) bool {
		name, _, _ := strings.Cut(option, "=")
		if name == "max_read" || name == "nonempty" { // libfuse 3 fails on them
			ignored = append(ignored, name+" in fuse.args")
			return true
		}
		return name == "allow_other" || name == "allow_root"
	})
	if spec.Owner != nil {
		options = append(options, fmt.Sprint("uid=", spec.Owner.UID), fmt.Sprint("gid=", spec.Owner.GID))
	}
	return append(options, "allow_other"), ignored
}
