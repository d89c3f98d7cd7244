// Package vineyard asks a vineyardd for its stats, over its socket.
package vineyard

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/cache"
)

// Stats implements ports.EngineStats.
type Stats struct{}

// Measure counts the worker's shared memory.
func (Stats) Measure(ctx context.Context, spec admin.Spec) (admin.Sample, error) {
	const limit = 10 * time.Second
	connection, err := (&net.Dialer{Timeout: limit}).DialContext(ctx, "unix", spec.Vineyard.Socket)
	if err != nil {
		return admin.Sample{}, admin.ErrNotUp
	}
	defer func() { _ = connection.Close() }()
	err = connection.SetDeadline(time.Now().Add(limit))
	var answer reply
	for _, request := range []string{
		`{"type":"register_request","version":"0.22.2","store_type":"Normal"}`, `{"type":"instance_status_request"}`,
	} {
		if err == nil {
			answer, err = ask(connection, request)
		}
	}
	if err != nil {
		return admin.Sample{}, fmt.Errorf("vineyardd gives no stats: %w", err)
	}
	return admin.Sample{
		Own: &cache.Stats{Cached: cache.Clamp(answer.Meta.Usage), Capacity: cache.Clamp(answer.Meta.Limit)},
	}, nil
}

type reply struct {
	Code    int
	Message string
	Meta    struct {
		Usage float64 `json:"memory_usage"`
		Limit float64 `json:"memory_limit"`
	}
}

// ask exchanges two messages, each of which is JSON after its length.
func ask(connection io.ReadWriter, request string) (answer reply, err error) {
	const maxReply = 1 << 20
	var size uint64
	if _, err := connection.Write(append(binary.NativeEndian.AppendUint64(nil, uint64(len(request))),
		request...)); err != nil {
		return answer, err
	} else if err := binary.Read(connection, binary.NativeEndian, &size); err != nil {
		return answer, err
	}
	text, err := io.ReadAll(io.LimitReader(connection, int64(min(size, maxReply))))
	if err = cmp.Or(err, json.Unmarshal(text, &answer)); err == nil && answer.Code != 0 {
		err = errors.New(answer.Message)
	}
	return answer, err
}
