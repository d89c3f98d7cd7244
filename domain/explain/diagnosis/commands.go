package diagnosis

import (
	"fmt"

	"github.com/sluice/sluice/domain/dataset"
)

const askDoctor = "run sluice doctor"

func describe(key dataset.Key) string {
	return fmt.Sprintf("kubectl describe pod -n %s %s", key.Namespace, key.Name)
}

func containerLog(pod dataset.Key, container string) string {
	return fmt.Sprintf("kubectl logs -n %s %s -c %s", pod.Namespace, pod.Name, container)
}
