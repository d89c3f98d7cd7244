package class

import (
	"path"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// The format of runtime.json. Scripts cut it apart as text, so even the order of its keys is fixed.
type (
	runtimeJSON struct {
		Mounts      []mountJSON    `json:"mounts,omitempty"`
		AccessModes []string       `json:"accessModes"`
		TargetPath  string         `json:"targetPath"`
		Master      *componentJSON `json:"master,omitempty"`
		Worker      *componentJSON `json:"worker,omitempty"`
		Client      *componentJSON `json:"client,omitempty"`
	}
	mountJSON struct {
		MountPoint     string            `json:"mountPoint"`
		Options        map[string]string `json:"options,omitempty"`
		EncryptOptions map[string]string `json:"encryptOptions,omitempty"`
		Name           string            `json:"name,omitempty"`
		Path           string            `json:"path"`
		ReadOnly       bool              `json:"readOnly,omitempty"`
		Shared         bool              `json:"shared,omitempty"`
	}
	componentJSON struct {
		Enabled  bool              `json:"enabled"`
		Name     string            `json:"name"`
		Options  map[string]string `json:"options,omitempty"`
		Replicas int               `json:"replicas,omitempty"`
		Service  struct {
			Name string `json:"name"`
		} `json:"service"`
		Levels []levelJSON `json:"tieredStoreLevels,omitempty"`
	}
	levelJSON struct {
		MountPaths []string `json:"mountPaths,omitempty"`
		MediumType string   `json:"mediumType,omitempty"`
		Quotas     []string `json:"quotas,omitempty"`
		High       string   `json:"high,omitempty"`
		Low        string   `json:"low,omitempty"`
	}
)

func (e Engine) runtimeJSON(in engine.Inputs) []byte {
	key := in.Dir.Dataset
	file := runtimeJSON{
		AccessModes: in.Spec.Modes(), TargetPath: in.Dir.MountPoint(), Master: e.componentJSON(key, dataset.Master),
		Worker: e.componentJSON(key, dataset.Worker), Client: e.componentJSON(key, dataset.Client),
	}
	for _, m := range in.Spec.Mounts {
		keys := map[string]string{}
		for _, option := range in.Spec.SecretOptions(m) {
			keys[option.Name] = keyFile(option)
		}
		file.Mounts = append(file.Mounts, mountJSON{
			m.Source, in.Spec.Options(m), keys, m.Name, place(m), m.ReadOnly, m.Shared,
		})
	}
	return fuseconfig.JSON(file)
}

func (e Engine) componentJSON(key dataset.Key, role dataset.Role) *componentJSON {
	part, present := e.Parts[role]
	if !present {
		return nil
	}
	tiers, _ := tiersOf(role, part.Levels) // Check has passed
	c := componentJSON{
		Enabled: true, Name: key.ComponentName(role), Options: part.Options, Replicas: part.Replicas,
		Levels: tiers.levels,
	}
	c.Service.Name = e.service(key, role)
	return &c
}

// place is where a class is told to put the mount. As in Fluid, a path counts only if it is absolute.
func place(m dataset.Mount) string {
	if path.IsAbs(m.Path) {
		return m.Path
	}
	return "/" + m.Name
}

func keyFile(option dataset.SecretOption) string {
	return path.Join(fuseconfig.SecretsDir, option.Secret, option.Key)
}
