package fuseconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// ReasonSecretMissing means that a Secret, or a key of one, does not exist.
const ReasonSecretMissing fault.Reason = "SecretMissing"

// Secret is the content of one Secret.
type Secret struct {
	UID, Version string
	Data         map[string][]byte
	// Own is true for a Secret that Sluice makes.
	Own bool
}

// Secrets holds the Secrets that exist.
type Secrets map[SecretRef]Secret

// Value returns the option's value. User names the mount that needs it.
func (s Secrets) Value(user, namespace string, option dataset.SecretOption) ([]byte, *fault.Fault) {
	if option.Secret == "" || option.Key == "" {
		return nil, fault.Invalid(dataset.ReasonInvalidMount, "encrypt option %q of %s names no Secret or no key",
			option.Name, user).
			Advise("set valueFrom.secretKeyRef.name and key")
	}
	secret, missing := s.Get(user, SecretRef{option.Secret, namespace})
	if missing != nil {
		return nil, missing
	}
	value, ok := secret.Data[option.Key]
	if !ok {
		return nil, fault.Waiting(ReasonSecretMissing, "%s needs key %q in Secret %s/%s, which has %s",
			user, option.Key, namespace, option.Secret, keyList(secret)).
			Advise("add the key or change secretKeyRef")
	}
	return value, nil
}

// Get returns the named Secret.
func (s Secrets) Get(user string, ref SecretRef) (Secret, *fault.Fault) {
	secret, ok := s[ref]
	if !ok {
		return Secret{}, fault.Waiting(ReasonSecretMissing, "%s needs Secret %s/%s", user, ref.Namespace, ref.Name).
			Advise("create it or change the reference")
	}
	return secret, nil
}

func keyList(secret Secret) string {
	const shown = 8
	keys := slices.Sorted(maps.Keys(secret.Data))
	switch {
	case len(keys) == 0:
		return "no keys"
	case len(keys) > shown:
		return fmt.Sprintf("%d other keys", len(keys))
	}
	return strings.Join(keys, ", ")
}

// SecretRef names a Secret.
type SecretRef struct {
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// Check refuses a Secret that Sluice makes, since each write of the config would then ask for another.
func (s Secrets) Check() *fault.Fault {
	byName := func(a, b SecretRef) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	}
	for _, ref := range slices.SortedFunc(maps.Keys(s), byName) {
		if s[ref].Own {
			return fault.Invalid(dataset.ReasonInvalidMount, "Sluice itself makes Secret %s/%s",
				ref.Namespace, ref.Name).
				Advise("name one of your own")
		}
	}
	return nil
}
