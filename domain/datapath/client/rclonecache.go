package client

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/dataset"
)

// RcloneSocket is where rclone answers the agent.
const RcloneSocket = FilesDir + "/rc"

var rcloneControl = []string{"--rc", "--rc-addr=unix://" + RcloneSocket, "--rc-no-auth"}

// Disk is the cache space that a dataset has on each node.
type Disk struct {
	// Root is empty if there is none. Size is 0 if it has no quota.
	Root string
	Size int64
	// High is the part of Size at which eviction starts.
	High    float64
	Dataset dataset.Key
}

// Caches reports whether the profile's client keeps what it has read, given that it has a cache directory.
// A template is taken at its author's word.
func (p Profile) Caches() bool { return p.IsRclone() || len(p.Command) > 0 }

// IsRclone reports whether the profile has that preset.
func (p Profile) IsRclone() bool {
	recipe, _ := p.recipe()
	_, isRclone := recipe.(rclone)
	return isRclone
}

const neverExpires = 10 * 365 * 24 * time.Hour

// suggestCache makes rclone evict by size alone, and soon, since it checks the size only when it polls.
func (d Disk) suggestCache(opts options) {
	if d.Root == "" {
		return
	}
	opts.suggest("vfs-cache-mode", "full")
	opts.suggest("vfs-cache-max-age", fmt.Sprint(neverExpires.Hours(), "h"))
	opts.suggest("vfs-cache-poll-interval", "5s")
	if d.Size > 0 {
		opts.suggest("vfs-cache-max-size", strconv.FormatInt(max(int64(float64(d.Size)*d.High), 1), 10)+"B")
	}
}

// caches is asked after suggestCache.
func (r request) caches() bool {
	return r.disk.Root != "" && strings.EqualFold(r.options["vfs-cache-mode"].value(), "full")
}

// useAWSKeys keeps the keys out of rclone's s3 options, by which it names its cache.
func (p *Process) useAWSKeys(k keys) {
	if k != (keys{}) {
		p.setKeys(k, awsKeys)
		p.Env["RCLONE_S3_ENV_AUTH"] = "true"
		p.Unset = append(p.Unset, rcloneKeys.access, rcloneKeys.secret, rcloneKeys.sessionToken, "AWS_PROFILE")
	}
}

// useDisk gives each source a directory of its own. rclone files its cache under a hash of its s3 options, and neither
// finds nor evicts what is under another, so those are part of the source.
func (p *Process) useDisk(d Disk, source string) {
	p.Args = append(p.Args, rcloneControl...)
	p.Cache = &cache.Spec{
		Kind: cache.Rclone, Roots: []string{d.Root}, Name: path.Join("sluice", d.Dataset.VolumeName(), source),
		Capacity: d.Size,
	}
}

// RcloneSettings sums up the settings by which rclone names its cache of the remote.
func RcloneSettings(remote string, environ []string) string {
	for _, variable := range environ {
		if strings.HasPrefix(variable, "RCLONE_S3_") {
			remote += "\n" + variable
		}
	}
	return dataset.Digest([]byte(remote))
}
