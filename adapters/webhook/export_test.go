package webhook

import "github.com/sluice/sluice/ports"

func (h *Handler) Claims(namespace string) ports.Claims {
	return claims{Handler: h, namespace: namespace, found: map[string]sidecarTemplate{}}
}
