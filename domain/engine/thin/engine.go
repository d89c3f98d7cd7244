// Package thin is the engine for ThinRuntimes: it turns a Dataset, a runtime and a profile into components.
package thin

import (
	"cmp"
	"slices"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
)

// Name is the engine's name in paths and labels.
const Name = "thin"

// Engine is a ThinRuntime and its profile.
type Engine struct {
	// ProfileName is empty for the profile that serves any source.
	ProfileName string
	// Profile is nil if it does not exist.
	Profile *Profile
	Fuse    Settings
	Worker  Settings
	Tier    cache.Tier
	// InlineSecrets puts secret values into config.json, in the place of paths.
	InlineSecrets bool
	// Workers is nil unless the clients read through a shared cache.
	Workers *gateway.Workers
}

// Profile is a ThinRuntimeProfile.
type Profile struct {
	FileSystemType string
	// Client is nil for a self-mounting image.
	Client              *client.Profile
	Fuse, Worker        Settings
	PublishSecretPolicy string
	// BuiltIn is true if it follows the chart's values.
	BuiltIn bool
}

// ForAnySource returns the profile of a runtime that names none, given the chart's settings for rclone. It has the
// pod's network, without which a cloud takes it for its node.
func (p Profile) ForAnySource() *Profile {
	p.Client, p.BuiltIn = &client.Profile{Preset: "rclone", AnySource: true}, true
	p.Fuse.NetworkMode, p.Worker.NetworkMode = "ContainerNetwork", "ContainerNetwork"
	return &p
}

// Settings are the fuse or worker fields that a profile and a runtime both have, and that a rule reads.
type Settings struct {
	Image, ImageTag, PullPolicy string
	// PullSecrets is fuse.imagePullSecrets, and SpecPullSecrets is spec.imagePullSecrets.
	PullSecrets, SpecPullSecrets []string
	Command, Args                []string
	NetworkMode                  string
	ServiceAccount               string
	Options                      map[string]string
	// NodeSelector is not merged: only a worker's is read from both objects.
	NodeSelector map[string]string
	MemoryLimit  int64
	Metadata     dataset.Metadata
	// MountPaths are those of its volumeMounts.
	MountPaths []string
}

// Merge lays a runtime's settings over a profile's. Maps merge by key; any other field is replaced if it is set.
func Merge(profile, runtime Settings) Settings {
	return Settings{
		Image:      cmp.Or(runtime.Image, profile.Image),
		ImageTag:   cmp.Or(runtime.ImageTag, profile.ImageTag),
		PullPolicy: cmp.Or(runtime.PullPolicy, profile.PullPolicy),
		PullSecrets: firstList(runtime.PullSecrets, runtime.SpecPullSecrets, profile.PullSecrets,
			profile.SpecPullSecrets),
		Command:        firstList(runtime.Command, profile.Command),
		Args:           firstList(runtime.Args, profile.Args),
		NetworkMode:    cmp.Or(runtime.NetworkMode, profile.NetworkMode),
		ServiceAccount: cmp.Or(runtime.ServiceAccount, profile.ServiceAccount),
		Options:        dataset.Overlay(profile.Options, runtime.Options),
		MemoryLimit:    cmp.Or(runtime.MemoryLimit, profile.MemoryLimit),
		Metadata:       profile.Metadata.With(runtime.Metadata),
		MountPaths:     slices.Concat(profile.MountPaths, runtime.MountPaths),
	}
}

func firstList(lists ...[]string) []string {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

// Name returns the engine's name.
func (Engine) Name() string { return Name }

// Check says why the engine cannot serve any dataset.
func (e Engine) Check() *fault.Fault {
	switch {
	case e.Profile == nil:
		return fault.Waiting(engine.ReasonProfileMissing, "ThinRuntimeProfile %q does not exist", e.ProfileName).
			Advise("create it or change spec.profileName")
	case e.ProfileName == "" && Merge(e.Profile.Fuse, e.Fuse).Image == "":
		return fault.Invalid(dataset.ReasonInvalidRuntime, "the ThinRuntime has neither a profile nor an image").
			Advise("set fuse.image, or the chart's profiles.s3.image")
	case Merge(e.Profile.Fuse, e.Fuse).Image == "":
		return fault.Invalid(dataset.ReasonInvalidRuntime, "neither the ThinRuntime nor profile %q has an image",
			e.ProfileName).
			Advise("set fuse.image in one")
	case e.Profile.Client == nil:
		return nil
	}
	return fault.From(e.Profile.Client.Validate())
}

// Components returns a client that the agent runs if the profile has spec.client, and one that its image mounts if not.
func (e Engine) Components(in engine.Inputs) engine.Components {
	if e.Profile.Client == nil {
		return e.imageComponents(in)
	}
	return e.agentComponents(in)
}
