// Package dataset holds the rules about what a user declares, and about the volume that it is bound to.
package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
)

// Key identifies a Dataset and the runtime of the same name.
type Key struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

var (
	dnsLabel   = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)
	objectName = regexp.MustCompile(`^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$`)
)

// IsDNSLabel reports whether name is a DNS label.
func IsDNSLabel(name string) bool { return len(name) <= 63 && dnsLabel.MatchString(name) }

// IsObjectName reports whether a Secret, a claim or a ConfigMap can have that name.
func IsObjectName(name string) bool { return len(name) <= 253 && objectName.MatchString(name) }

func (k Key) String() string { return k.Namespace + "/" + k.Name }

// Valid reports whether both parts are DNS labels. All derived names rely on their having no dot or slash.
func (k Key) Valid() bool { return IsDNSLabel(k.Namespace) && IsDNSLabel(k.Name) }

// VolumeName joins the parts with a dot, which neither can hold; with a dash, a-b/c and a/b-c would collide.
func (k Key) VolumeName() string { return k.Namespace + "." + k.Name }

// KeyOfVolume is the inverse of VolumeName.
func KeyOfVolume(name string) (Key, bool) {
	var k Key
	k.Namespace, k.Name, _ = strings.Cut(name, ".")
	return k, k.Valid()
}

// NodeMountName names the NodeMount of the dataset on a node.
func (k Key) NodeMountName(node string) string { return k.VolumeName() + "." + NodeDigest(node) }

// FusePodName names the FUSE pod on a node.
func (k Key) FusePodName(node string) string { return k.Name + "-fuse-" + NodeDigest(node) }

// CanaryPodName names the pod that tries a new spec before the node's FUSE pod gets it.
func (k Key) CanaryPodName(node string) string { return k.Name + "-canary-" + NodeDigest(node) }

// PodName names a worker or a master.
func (k Key) PodName(role Role, ordinal int) string {
	return k.ComponentName(role) + "-" + strconv.Itoa(ordinal)
}

// ComponentName is what the names of a role's pods start with.
func (k Key) ComponentName(role Role) string { return k.Name + "-" + role.String() }

// LoadPodName names the pod of one run of a DataLoad.
func (k Key) LoadPodName(run string) string {
	return k.ComponentName(Loader) + "-" + Digest([]byte(run))
}

// Ordinal is the inverse of PodName.
func (k Key) Ordinal(role Role, name string) (int, bool) {
	ordinal, err := strconv.Atoi(strings.TrimPrefix(name, k.ComponentName(role)+"-"))
	return ordinal, err == nil && ordinal >= 0 && k.PodName(role, ordinal) == name
}

// PodConfigName names the Secret that carries the config of a worker or a master.
func (k Key) PodConfigName(role Role, ordinal int) string { return k.PodName(role, ordinal) + "-conf" }

// PodStateName names the PersistentPodState that has the nodes of a role's pods.
func (k Key) PodStateName(role Role) string {
	if role == Worker {
		return k.Name + "-pod-state"
	}
	return k.Name + "-pod-state-" + role.String()
}

// SetupName names the set-up pod, and the Secret that carries its plan.
func (k Key) SetupName() string { return k.Name + "-sluice-setup" }

// CacheKeyName names the Secret that has the key of a shared cache.
func (k Key) CacheKeyName() string { return k.Name + "-cache-key" }

// ConfigName names the Secret that carries the fuse config.
func (k Key) ConfigName() string { return k.Name + "-fuse-conf" }

// PublishSecretName names the copy of a source volume's Secret.
func (k Key) PublishSecretName() string { return k.Name + "-thin-publish-secret" }

// ID is Fluid's per-dataset label key or value. It is not unique, so Sluice sets it and never selects on it.
func (k Key) ID(prefix, uid string) string {
	if id := prefix + k.Namespace + "-" + k.Name; len(id) < 63 {
		return id
	}
	return prefix + uid
}

// NodeDigest stands for a node in names and labels, where its own name may be too long.
func NodeDigest(node string) string { return Digest([]byte(node)) }

// Digest is a short hash that can be part of a name.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}

// NamesSecret reports whether Sluice makes a Secret of that name for the dataset. Its label alone can be copied.
func (k Key) NamesSecret(name string) bool {
	pod, isConfig := strings.CutSuffix(name, "-conf")
	_, isWorker := k.Ordinal(Worker, pod)
	_, isMaster := k.Ordinal(Master, pod)
	return name == k.ConfigName() || name == k.PublishSecretName() || name == k.SetupName() ||
		name == k.CacheKeyName() || (isConfig && (isWorker || isMaster))
}
