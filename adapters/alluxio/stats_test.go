package alluxio

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/admin"
)

func TestAMasterThatClosesEachConnectionIsStillStarting(t *testing.T) {
	master := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))
	defer master.Close()
	_, err := readMetrics(t.Context(), master.Listener.Addr().String())
	require.ErrorIs(t, err, admin.ErrNotUp)
}
