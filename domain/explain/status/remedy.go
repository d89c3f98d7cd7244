package status

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/podstate"
)

// What clients and stores say of the usual mistakes.
var (
	badKeys = regexp.MustCompile(
		`(?i)access ?denied|signature|access ?key|credential|forbidden|unauthorized|WRONGPASS|NOAUTH|` +
			`status ?code: 40[13]`)
	noSource    = regexp.MustCompile(`(?i)no ?such ?bucket|(bucket|directory) .*not (found|exist)|status ?code: 404`)
	unreachable = regexp.MustCompile(
		`(?i)connection refused|no such host|no route|unreachable|time(d )?out|certificate`)
)

// Advised gives a remedy to a fault of the dataset that has only a client's or a node's own account.
func Advised(key dataset.Key, spec dataset.Spec, f *fault.Fault) *fault.Fault {
	logs := fmt.Sprintf("kubectl logs -n %s -l sluice.dev/dataset=%s --prefix", key.Namespace, key.Name)
	secrets := dataset.SecretNames(spec.UsedSecretOptions())
	switch {
	case f.Remedy != "":
		return f
	case f.Reason == ReasonMountDead:
		return f.Advise("Sluice restarts the client by itself; if this lasts, see %s", logs)
	case f.Reason == ReasonClientSlow:
		return f.Advise("check that the storage answers; if it does, delete the FUSE pod to free its readers")
	case f.Reason == dataset.ReasonOwnerNotReady:
		ref, _ := spec.Reference()
		return f.Advise("see sluice status -n %s %s, or ask that Dataset's owner", ref.Owner.Namespace, ref.Owner.Name)
	case f.Reason != ReasonMountFailed && f.Reason != podstate.ReasonSetupFailed:
		return f.Advise("see kubectl describe dataset -n %s %s", key.Namespace, key.Name)
	case badKeys.MatchString(f.Message) && len(secrets) > 0:
		return f.Advise("the storage refuses the keys: correct them in Secret %s/%s, or grant them access",
			key.Namespace, strings.Join(secrets, " or "))
	case badKeys.MatchString(f.Message):
		return f.Advise("the storage refuses access: give Dataset %s valid keys in encryptOptions", key)
	case noSource.MatchString(f.Message):
		return f.Advise("the source does not exist: create it, or correct the mountPoint in Dataset %s", key)
	case unreachable.MatchString(f.Message):
		return f.Advise(
			"the storage cannot be reached: check the endpoint in Dataset %s, and the network from the node", key)
	}
	return f.Advise("correct the source, options or keys of Dataset %s; for more, see %s", key, logs)
}
