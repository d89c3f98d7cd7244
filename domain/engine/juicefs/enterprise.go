package juicefs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

const (
	enterpriseCLI    = "/usr/bin/juicefs"
	enterpriseHelper = "/sbin/mount.juicefs"
)

var enterpriseHints = []client.Hint{
	{
		When: `(?i)access.?key|secret.?key|Access ?Denied|Signature`,
		Say:  "correct the encrypt options access-key and secret-key",
	},
	{When: `(?i)token|unauthori[sz]ed|not found|40[134]`, Say: "check the mount's name and the encrypt option token"},
	{
		When: `(?i)timeout|timed out|not answered|refused|resol`,
		Say:  "check that the nodes can reach the JuiceFS console and its metadata service",
	},
}

// enterpriseProcess puts the credentials into the client's configuration file, which auth then completes.
// The client is a script, so no argument can be hidden from the kernel.
func (v volume) enterpriseProcess() (p client.Process, confDir []string) {
	p = client.Process{Env: maps.Clone(v.env), Secrets: slices.Clone(v.secrets), Hints: enterpriseHints}
	if !v.credentials.has("token") {
		return p, nil
	}
	stored, flags := map[string]string{}, maps.Clone(v.format)
	for name, value := range v.credentials {
		stored[strings.ReplaceAll(name, "-", "")] = value
	}
	for name, value := range v.format {
		if slices.Contains(v.secrets, value) || confidential(name, value) {
			maps.Copy(stored, flags.take(name))
		}
	}
	confDir = []string{"--conf-dir=" + client.FilesDir}
	p.Files = map[string][]byte{v.name + ".conf": fuseconfig.JSON(stored)}
	p.Before = []client.Step{{
		Does: "sign in to the volume", Limit: stepLimit,
		Args: slices.Concat([]string{enterpriseCLI, "auth"}, confDir, flags.flags(nil), []string{v.name}),
	}}
	return p, confDir
}

func (v volume) enterpriseSetup() client.Process {
	p, confDir := v.enterpriseProcess()
	if v.quotaGiB > 0 {
		p.Before = append(p.Before, client.Step{Does: "set the quota", Limit: quotaLimit, Args: slices.Concat(
			[]string{enterpriseCLI, "quota", "set", v.name}, confDir,
			[]string{"--path=" + v.subdir, fmt.Sprint("--capacity=", v.quotaGiB)})})
	}
	return p
}

func (v volume) enterpriseMount(opts options, r role, key dataset.Key) (client.Process, *fault.Fault) {
	p, confDir := v.enterpriseProcess()
	p.Env["JFS_FOREGROUND"] = "1"
	opts["foreground"], opts["no-update"] = "", ""
	opts.suggest("cache-group", key.Namespace+"-"+key.Name)
	delete(opts, "no-sharing")
	if r == forFuse {
		opts["no-sharing"] = ""
	}
	if confDir != nil {
		opts["conf-dir"] = client.FilesDir
	}
	for usual, own := range map[string]string{
		"attr-cache": "attrcacheto", "entry-cache": "entrycacheto", "dir-entry-cache": "direntrycacheto",
	} {
		if taken := opts.take(usual); len(taken) > 0 {
			opts[own] = taken[usual]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(opts)) {
		if strings.Contains(opts[name], ",") || confidential(name, opts[name]) {
			return p, fault.Invalid(dataset.ReasonInvalidMount,
				"option %q has a comma or a credential, which the enterprise client's option list cannot hold", name).
				Advise("change it, or move it to encryptOptions")
		}
	}
	p.Args = []string{enterpriseHelper, v.name, client.TargetDir, "-o", strings.Join(opts.words(), ",")}
	return p, nil
}
