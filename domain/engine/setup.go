package engine

import (
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// NewSetup returns the set-up that runs the steps of the process.
func NewSetup(in Inputs, subject string, p client.Process) podstate.Setup {
	if len(p.Before) == 0 {
		return podstate.Setup{}
	}
	salted := []string{in.UID} // the revision is public, and must not serve to test guesses at a password
	for _, ref := range in.NamedSecrets() {
		salted = append(salted, in.Secrets[ref].UID)
	}
	plan := fuseconfig.JSON(p)
	return podstate.Setup{
		Revision: dataset.Digest(append(fuseconfig.JSON(salted), plan...)), Subject: dataset.Digest([]byte(subject)),
		Plan: plan,
	}
}
