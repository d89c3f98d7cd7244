package fusepod_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestACacheClaimThatMayHoldTheOnlyCopyOutlivesTheRuntime(t *testing.T) {
	w := renderWorker(t, func(d *fixture) { claimed("fast", "/cache")(d); d.WritesBack = true })
	assert.Empty(t, w.Claims(0, metav1.OwnerReference{Name: "photos"})[0].OwnerReferences)
}
