// Package fuseconfig holds the rules about the config that a pod gets: its files, the Secrets that go into it, and
// its delivery.
package fuseconfig

import (
	"encoding/json"
	"fmt"
	"maps"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// ReasonConfigTooLarge means that the config does not fit into a Secret.
const ReasonConfigTooLarge fault.Reason = "ConfigTooLarge"

// RuntimeFile is the config of a class's components.
const RuntimeFile = "runtime.json"

// MaxBytes is Kubernetes' limit on the data of a Secret.
const MaxBytes = 1 << 20

// Config is the content of Dir. It holds secrets.
type Config struct {
	Revision string
	// Options is the revision of a worker's options alone, which are rolled out while its keys change at once.
	Options string
	Files   map[string][]byte
	Mounts  []dataset.MountPath
	// Refused lists the mounts that an agent cannot run.
	Refused []*fault.Fault
	// Secrets lists the Secrets that went into the files, by name.
	Secrets map[string]SecretUse
	// PublishSecret is the content for the dataset's copy of a source volume's Secret, if it needs one.
	PublishSecret map[string][]byte
	// WritesBack is true if some client uploads after close has returned.
	WritesBack bool
	// Warnings are about mounts that serve.
	Warnings []client.Warning
}

// SecretUse says which version of a Secret a config holds, and the paths of the mounts that need it.
type SecretUse struct {
	UID, Version string
	Paths        []string
}

// SetRevision gives the config its revision, and adds the plan, if any, under that revision. The revision is public, so
// it also covers the Secrets' UIDs: without them it could be used to test guesses at a password.
func (c *Config) SetRevision(plan *client.Plan) *fault.Fault {
	c.Revision = dataset.Digest(JSON(struct {
		Files   map[string][]byte
		Plan    *client.Plan
		Secrets map[string]SecretUse
		Copy    map[string][]byte
	}{c.Files, plan, c.Secrets, c.PublishSecret}))
	c.Files[RevisionFile] = []byte(c.Revision)
	if plan != nil {
		named := *plan
		named.Revision = c.Revision
		c.Files[PlanFile] = JSON(named)
	}
	size := 0
	for _, content := range c.Files {
		size += len(content)
	}
	if size > MaxBytes {
		return fault.Invalid(ReasonConfigTooLarge,
			"the mounts, options and keys come to %d KiB and the limit is %d KiB", size>>10, MaxBytes>>10).
			Advise("split the Dataset or shorten the options")
	}
	return nil
}

// JSON encodes a value that is built of strings, numbers, slices and maps, which cannot fail.
func JSON[T any](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("encode %T: %v", value, err))
	}
	return text
}

// EmptyPlan returns the config of an agent that runs no client.
func EmptyPlan() Config {
	config := Config{Files: map[string][]byte{}}
	_ = config.SetRevision(&client.Plan{}) // it cannot be too large
	return config
}

// AdminConfig returns the config of an agent that runs beside an engine, with the engine's own files.
func AdminConfig(spec admin.Spec, files map[string][]byte, secrets map[string]SecretUse) (Config, *fault.Fault) {
	config := Config{Files: map[string][]byte{}, Secrets: secrets}
	maps.Copy(config.Files, files)
	tooLarge := config.SetRevision(&client.Plan{Admin: &spec})
	return config, tooLarge
}
