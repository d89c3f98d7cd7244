// Package client turns a Dataset's mounts into FUSE client processes, and says what became of them.
package client

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/fault"
)

// ReasonInvalidClient means that a profile's spec.client must change.
const ReasonInvalidClient fault.Reason = "InvalidClient"

// OptionStyle is how a client spells an option on its command line.
type OptionStyle string

const (
	// StyleFuse spells "-o name=value", or "-o name" for an empty value. It is the default.
	StyleFuse OptionStyle = "Fuse"
	// StyleFlag spells "--name=value", or "--name" for an empty value.
	StyleFlag OptionStyle = "Flag"
)

// Profile says how to run a client: Preset alone, or Command and the fields after it.
type Profile struct {
	// Preset names a built-in client: rclone, s3fs or ossfs.
	Preset string
	// AnySource lets the preset rclone serve every scheme, and not only buckets of S3.
	AnySource bool
	// Command is the program and its arguments. It must stay in the foreground. These placeholders are filled in:
	//
	//	{target}       the directory to mount on; required
	//	{mountPoint}   the mount's mountPoint
	//	{source}       the same without its "scheme://"
	//	{option:NAME}  the value of an option that is not secret
	//	{file:NAME}    the path of a private file that holds the value of an option
	//	{scratch}      an empty directory on disk that lasts as long as the process
	Command []string
	// Env is added to the container's environment. It takes the same placeholders, and secret options too.
	Env map[string]string
	// ReadOnlyArgs follow Command when the mount is read-only.
	ReadOnlyArgs []string
	// OptionStyle spells the options that no placeholder names. They come last.
	OptionStyle OptionStyle
	// AllowedOptions are the options that a Dataset or runtime may set, besides those that placeholders name.
	AllowedOptions []string
	// Relay runs the client behind the relay, as the presets always are.
	Relay bool
}

// Validate returns a fault.Invalid if the profile cannot run any mount.
func (p Profile) Validate() error {
	if _, err := p.recipe(); err != nil {
		return fault.Invalid(ReasonInvalidClient, "spec.client: %v", err).Advise("correct the profile")
	}
	return nil
}

// Relays reports whether every mount gets a relay, given the profile's own options.
func (p Profile) Relays(own map[string]string) bool {
	switch recipe, _ := p.recipe(); recipe := recipe.(type) {
	case rclone:
		for name, value := range own {
			if usesControlServer(recipe.key(name), option{name: name, raw: value}) {
				return false
			}
		}
	case s3fs, ossfs:
	default:
		return p.Relay
	}
	return true
}

// A recipe is what Compile needs to know about one client.
type recipe interface {
	// key gives all spellings of an option the same name.
	key(name string) string
	// mount leaves the name and the path empty.
	mount(request) (Mount, error)
}

var presets = map[string]recipe{"rclone": rclone{}, "s3fs": s3fs{}, "ossfs": ossfs{}}

func (p Profile) recipe() (recipe, error) {
	name := strings.ToLower(strings.TrimSpace(p.Preset))
	known := strings.Join(slices.Sorted(maps.Keys(presets)), ", ")
	hasTemplate := len(p.Command)+len(p.Env)+len(p.ReadOnlyArgs)+len(p.AllowedOptions) > 0
	switch {
	case name == "" && len(p.Command) == 0:
		return nil, fmt.Errorf("set preset (%s) or command", known)
	case name == "":
		return newTemplate(p)
	case presets[name] == nil:
		return nil, fmt.Errorf("preset %q is unknown: use one of %s, or a command", p.Preset, known)
	case hasTemplate:
		return nil, fmt.Errorf("preset excludes command, env, readOnlyArgs and allowedOptions: remove it or them")
	case p.AnySource:
		return rclone{anySource: true}, nil
	}
	return presets[name], nil
}
