package host

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/sluice/sluice/domain/explain/doctor"
)

// ServeChecks answers every GET with the findings, until ctx ends. They hold nothing about any dataset.
func ServeChecks(ctx context.Context, address string, findings doctor.Host) error {
	const limit = 10 * time.Second
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(findings) // the caller has gone
	})
	server := &http.Server{Addr: address, Handler: mux, ReadTimeout: limit, WriteTimeout: limit}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.ListenAndServe(); ctx.Err() == nil {
		return fmt.Errorf("serve on %s: %w", address, err)
	}
	return nil
}
