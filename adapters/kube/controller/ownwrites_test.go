package controller

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

func TestOnlyTheEchoOfOurOwnStatusStartsNoPass(t *testing.T) {
	type dataset = v1alpha1.Dataset
	for name, tc := range map[string]struct {
		change       func(before, after *dataset)
		failed, pass bool
	}{
		"our status":          {change: func(_, _ *dataset) {}},
		"another's status":    {change: func(_, _ *dataset) {}, failed: true, pass: true},
		"an earlier change":   {change: func(before, _ *dataset) { before.ResourceVersion = "0" }, pass: true},
		"an edit or deletion": {change: func(_, after *dataset) { after.Generation++ }, pass: true},
		"an annotation": {
			change: func(_, after *dataset) { after.Annotations = map[string]string{"a": "b"} }, pass: true,
		},
		"a Dataset made again": {change: func(_, after *dataset) { after.UID = "next" }, pass: true},
	} {
		var own ownWrites
		before := &dataset{ObjectMeta: metav1.ObjectMeta{UID: "u", ResourceVersion: "1"}}
		after := &dataset{ObjectMeta: metav1.ObjectMeta{UID: "u", ResourceVersion: "2"}}
		if failed := own.expect(before); tc.failed {
			failed()
		}
		tc.change(before, after)
		assert.Equal(t, tc.pass, own.filter().Update(event.UpdateEvent{ObjectOld: before, ObjectNew: after}), name)
	}
}
