package fuseconfig

// Where a FUSE container finds its config.
const (
	Dir          = "/etc/fluid/config"
	SecretsDir   = "/etc/fluid/secrets"
	OldPath      = "/etc/fluid/config.json"
	ConfigFile   = "config.json"
	PlanFile     = "plan.json"
	RevisionFile = "revision"
)

// VolumeName names the pod volume that is mounted at Dir.
func VolumeName(engine string) string { return engine + "-conf" }
