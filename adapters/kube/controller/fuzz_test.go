package controller

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
)

func FuzzSchedule(f *testing.F) {
	for _, seed := range []string{" 0 3 * * *\n", "@every 1ms", "@daily", "0 0 30 2 *", "TZ=", "CRON_TZ=UTC", "*/0 * * * *", ", , , , ,", "* * * * * *"} {
		f.Add(seed)
	}
	last := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		next, problem := parseSchedule(text)
		if require.Equal(t, next == nil, problem != "" || strings.TrimSpace(text) == ""); next == nil {
			return
		}
		due := next(last)
		assert.True(t, due.IsZero() || due.Sub(last) >= time.Second, "two runs would share an ID")
		assert.True(t, due.Equal(next(last.In(time.FixedZone("east", 5*3600)))), "the controller's zone matters")
	})
}

func FuzzQuantity(f *testing.F) {
	for _, seed := range []string{"10Gi", " 1.5k", "1e99", "1e999999999", "1m", "-1", "1Gi,,x", ".", "999999999999999999999999Ei"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := &scope{dataset: &v1alpha1.Dataset{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{sizeAnnotation: text}}}}
		size := storage(dataset.VolumeShape{Size: s.declaration().Size})[corev1.ResourceStorage]
		assert.Positive(t, size.Sign())
		stored := resource.MustParse(size.String())
		assert.Zero(t, stored.Cmp(size), "the claim would never match")
	})
}
