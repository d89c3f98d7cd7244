package client

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/relay"
)

// otherScheme is a kind of source that rclone reaches without the gateway.
type otherScheme struct {
	// options names those that remote takes.
	options string
	// remote is given the scheme's name in lower case, and what follows its "://".
	remote func(r request, name, location string) (remote, error)
}

var (
	bucketSchemes = []string{"s3", "s3a", "oss"}
	bucketOptions = "endpoint region access-key secret-key session-token anonymous ca-bundle gateway skip-open"
	azureScheme   = otherScheme{"endpoint account account-key sas-token anonymous ca-bundle", azureRemote}
	httpScheme    = otherScheme{"header ca-bundle", httpRemote}
	webdavScheme  = otherScheme{"user password bearer-token ca-bundle", webdavRemote}
	volumeScheme  = otherScheme{"", volumeRemote}
	otherSchemes  = map[string]otherScheme{
		"gs": {"endpoint service-account-key user-project anonymous ca-bundle", googleRemote},
		"az": azureScheme, "abfss": azureScheme, "wasbs": azureScheme, "http": httpScheme, "https": httpScheme,
		"sftp": {"user password private-key known-hosts", sftpRemote}, "webdav": webdavScheme, "webdavs": webdavScheme,
		"pvc": volumeScheme, "local": volumeScheme,
	}
)

// mountAny serves a mountPoint of any scheme.
func (c rclone) mountAny(r request) (Mount, error) {
	name, location, found := strings.Cut(r.mountPoint, "://")
	name = strings.ToLower(name)
	r.options.suggest(localLocksOption, "false")
	s, known := otherSchemes[name]
	switch {
	case found && slices.Contains(bucketSchemes, name):
		if err := r.options.dropForeign(name, bucketOptions); err != nil {
			return Mount{}, err
		}
		return c.mountBucket(r)
	case !found || !known:
		names := slices.Concat(bucketSchemes, slices.Sorted(maps.Keys(otherSchemes)))
		return Mount{}, refuse("mountPoint has no scheme that Sluice serves by itself",
			"start it with one of "+strings.Join(names, "://, ")+"://, or name a profile for its client")
	}
	if err := r.options.dropForeign(name, s.options); err != nil {
		return Mount{}, err
	}
	source, err := s.remote(r, name, location)
	if err != nil {
		return Mount{}, err
	}
	spec := relay.Spec{
		Kind: relay.Rclone, AsksClient: true, RealLinks: source.backend == "local",
		RealDirs: slices.Contains([]string{"local", "sftp", "webdav"}, source.backend),
	}
	m := Mount{ReadOnly: r.readOnly || source.backend == "http", Relay: &spec}
	if err := r.options.takeTimeouts(&spec); err != nil {
		return Mount{}, err
	} else if spec.RefusesLocks, err = r.options.takeLocks(m.ReadOnly); err != nil {
		return Mount{}, err
	}
	spec.NoTimes, r.readOnly = r.options.on("no-modtime"), m.ReadOnly
	m.Process, err = source.process(r)
	return m, err
}

// dropForeign passes over the options of other schemes that all mounts share, and refuses those of the mount itself.
func (opts options) dropForeign(name, own string) error {
	all := strings.Fields(bucketOptions)
	for _, s := range otherSchemes {
		all = append(all, strings.Fields(s.options)...)
	}
	for _, key := range opts.keys() {
		foreign := slices.Contains(all, key) || (own != bucketOptions && strings.HasPrefix(key, "s3-"))
		switch o := opts[key]; {
		case !foreign || slices.Contains(strings.Fields(own), key):
		case o.shared:
			delete(opts, key)
		case own == "":
			return o.refuse(fmt.Sprintf("does not apply to %s://", name), "remove it")
		default:
			return o.refuse(fmt.Sprintf("does not apply to %s://", name),
				"use one of its own: "+strings.Join(strings.Fields(own), ", "))
		}
	}
	return nil
}

const localLocksOption = "local-locks"

// takeLocks reports whether to refuse locks, which no other node would see. Readers need none of each other.
func (opts options) takeLocks(readOnly bool) (refuses bool, err error) {
	o, set := opts.take(localLocksOption)
	local, err := o.enabled()
	return set && !local && !readOnly, err
}
