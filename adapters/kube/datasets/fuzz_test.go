package datasets

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
	"github.com/sluice/sluice/domain/dataset"
)

func FuzzQuantity(f *testing.F) {
	for _, seed := range []string{
		"10Gi", " 1.5k", "1e99", "1e999999999", "1m", "-1", "1Gi,,x", ".", "999999999999999999999999Ei",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		o := Objects{
			Dataset: &v1alpha1.Dataset{
				ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{dataset.SizeAnnotation: text}},
			},
		}
		size := resource.MustParse(o.declaration().Size)
		assert.Positive(t, size.Sign())
		stored := resource.MustParse(size.String())
		assert.Zero(t, stored.Cmp(size), "the claim would never match")
	})
}
