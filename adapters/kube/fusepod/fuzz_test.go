package fusepod_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/fusepod"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// A pod's author can write its notes.
func FuzzNotes(f *testing.F) {
	for _, seed := range []string{
		"", "null", `{"id":"a","pod":1}`,
		`{"pod":"lab//app","id":"a","sidecars":[null,{"dataset":"photos","secrets":["keys"]}]}`,
	} {
		f.Add(seed)
	}
	notesIn := func(text string) fusepod.Injection {
		return fusepod.InjectionOf(&corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{fusepod.InjectionAnnotation: text}},
		})
	}
	f.Fuzz(func(t *testing.T, text string) {
		notes := notesIn(text)
		if json.Unmarshal([]byte(text), &fusepod.Injection{}) != nil {
			assert.Zero(t, notes, "half of a broken note is not used")
		}
		assert.JSONEq(t, string(fuseconfig.JSON(notes)),
			string(fuseconfig.JSON(notesIn(string(fuseconfig.JSON(notes))))))
	})
}
