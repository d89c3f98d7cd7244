package alluxio

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

const siteFile, logFile = "alluxio-site.properties", "log4j.properties"

// defaults are for every process. A runtime's properties override them.
var defaults = map[string]string{
	"alluxio.master.update.check.enabled": "false",
	"alluxio.fuse.update.check.enabled":   "false",

	"alluxio.master.journal.type":         "UFS",
	"alluxio.master.journal.folder":       journalDir + "/journal",
	"alluxio.master.metastore":            "ROCKS",
	"alluxio.master.metastore.dir":        journalDir + "/metastore",
	"alluxio.master.mount.table.root.ufs": rootDir,
	// Clients are sent to a dead worker until the master has given it up.
	"alluxio.master.worker.timeout":             "30sec",
	"alluxio.user.worker.list.refresh.interval": "10sec",
	// The stats in status follow within seconds.
	"alluxio.master.cluster.metrics.update.interval": "5sec",

	"alluxio.security.authorization.permission.enabled": "false",
	"alluxio.security.login.impersonation.username":     "_NONE_",
	"alluxio.underfs.object.store.breadcrumbs.enabled":  "false",

	"alluxio.user.file.writetype.default": "CACHE_THROUGH",
	"alluxio.user.file.readtype.default":  "CACHE",
	// Each open writer would take a whole block of the cache, and keep it if its write fails.
	"alluxio.user.file.reserved.bytes": "1MB",
	// All readers of a block go to the same worker, which keeps the only copy.
	"alluxio.user.ufs.block.read.location.policy": "alluxio.client.block.policy.DeterministicHashPolicy",
	"alluxio.user.file.passive.cache.enabled":     "false",
	// A client exits if it has to ask for its host's name, and that does not resolve.
	"alluxio.user.hostname": "localhost",
	// The client has no tier to read from.
	"alluxio.user.short.circuit.enabled":           "false",
	"alluxio.user.update.file.accesstime.disabled": "true",

	"alluxio.fuse.jnifuse.enabled":         "true",
	"alluxio.fuse.jnifuse.libfuse.version": "3",
}

// logConfig silences the loggers that print a request or a reply in full, with a mount's keys.
const logConfig = `log4j.rootLogger=%s,out
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.layout=org.apache.log4j.PatternLayout
log4j.appender.out.layout.ConversionPattern=%%d{ISO8601} %%p %%c{1} %%m%%n
log4j.logger.alluxio.master.file=WARN
log4j.logger.alluxio.master.file.FileSystemMasterClientServiceHandler=OFF
log4j.logger.alluxio.master.file.FileSystemMasterWorkerServiceHandler=OFF
log4j.logger.alluxio.master.file.FileSystemMasterJobServiceHandler=OFF
`

// siteFiles returns the config of one pod's processes. Fixed are the properties that no runtime can override.
func (e Engine) siteFiles(in engine.Inputs, own Settings, fixed map[string]string, logLevel string) map[string][]byte {
	derived, addresses := map[string]string{}, map[string]string{"alluxio.master.hostname": masterHost(in.Dir.Dataset)}
	if e.MaxCopies > 0 {
		derived["alluxio.user.file.replication.max"] = strconv.Itoa(e.MaxCopies)
	}
	if e.HadoopConfig != "" {
		derived["alluxio.underfs.hdfs.configuration"] = hadoopDir + "/core-site.xml:" + hadoopDir + "/hdfs-site.xml"
	}
	for _, p := range e.ports(in.UID) {
		addresses[p.property] = strconv.Itoa(p.number)
	}
	properties := dataset.Overlay(defaults, derived, trimmed(e.Properties), trimmed(own.Properties), addresses, fixed)
	var site strings.Builder
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		fmt.Fprintf(&site, "%s=%s\n", escape(name), escape(properties[name]))
	}
	return map[string][]byte{siteFile: []byte(site.String()), logFile: fmt.Appendf(nil, logConfig, logLevel)}
}

func trimmed(values map[string]string) map[string]string {
	clean := map[string]string{}
	for name, value := range values {
		clean[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return clean
}

// escape writes text for a properties file, which Java reads as Latin-1.
func escape(text string) string {
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit <= ' ' || unit > '~' || strings.ContainsRune(`\=:#!`, rune(unit)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		} else {
			escaped.WriteRune(rune(unit))
		}
	}
	return escaped.String()
}
