package alluxio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

const (
	home = "/opt/alluxio"
	// The names of the jars hold their version.
	serverJars, fuseJars = home + "/assembly/*", home + "/integration/fuse/*"
	// leastMemory is what a JVM needs to start.
	leastMemory = 256 * cache.MiB
)

// jvm is one Java process.
type jvm struct {
	jars, main string
	// memory is what the process may use in all.
	memory int64
	// configDir has the files of siteFiles.
	configDir string
	options   []string
}

// command gives half of the memory to the heap, and a quarter to direct buffers. The user's options come last, and win.
func (j jvm) command() []string {
	return slices.Concat([]string{
		"java", "-cp", j.jars, fmt.Sprintf("-Xmx%dm", j.memory/2/cache.MiB),
		fmt.Sprintf("-XX:MaxDirectMemorySize=%dm", j.memory/4/cache.MiB),
		"-XX:+ExitOnOutOfMemoryError", "-Djava.net.preferIPv4Stack=true", "-Dsun.net.inetaddr.ttl=1",
		"-Dsun.net.inetaddr.negative.ttl=0",
		"-Dalluxio.home=" + home, "-Dalluxio.site.conf.dir=" + j.configDir,
		"-Dlog4j.configuration=file:" + j.configDir + "/" + logFile,
	}, j.options, []string{j.main})
}

// server returns the command of a container. Own options are ours, and may name variables of the pod.
func (e Engine) server(main string, p Process, usualMemory int64, own ...string) []string {
	for _, option := range slices.Concat(e.JVMOptions, p.JVMOptions) {
		own = append(own, engine.Literal(strings.TrimSpace(option)))
	}
	java := jvm{serverJars, main, cmp.Or(p.MemoryLimit, usualMemory), fuseconfig.Dir, own}
	return append([]string{engine.Program, "alluxio-start", "--"}, java.command()...)
}

// small is for a JVM that does little, and should start soon.
var small = []string{"-XX:TieredStopAtLevel=1", "-Xss512k"}

func (e Engine) checkMemory(levels []level) *fault.Fault {
	for _, c := range []struct {
		field       string
		limit, tier int64
	}{
		{"master", e.Master.MemoryLimit, 0}, {"worker", e.Worker.MemoryLimit, inMemory(levels)},
		{"fuse", e.Fuse.MemoryLimit, 0},
		{"jobMaster", e.JobMaster.MemoryLimit, 0}, {"jobWorker", e.JobWorker.MemoryLimit, 0},
		{"apiGateway", e.APIGateway.MemoryLimit, 0},
	} {
		if c.limit == 0 || c.limit >= c.tier+leastMemory {
			continue
		}
		tooLow := fault.Invalid(dataset.ReasonInvalidRuntime, "%s.resources.limits.memory is %s, and Java needs %s",
			c.field, cache.Bytes(c.limit), cache.Bytes(leastMemory))
		if c.tier > 0 {
			tooLow.Reason, tooLow.Message = cache.ReasonAboveLimit,
				tooLow.Message+" besides the MEM cache of "+cache.Bytes(c.tier)
		}
		return tooLow.Advise("raise it to %s or more", cache.Bytes(c.tier+leastMemory))
	}
	return nil
}
