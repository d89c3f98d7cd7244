package host

import (
	"bytes"
	"context"
	"path"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/nodemount"
)

// DecodeReport bounds what an agent has sent. It returns nil if that is broken or far too large.
func DecodeReport(text []byte) *client.Report { return client.ParseReport(text) }

// readReport takes a file that is missing or broken as saying nothing.
func readReport(disk linux.Disk, name string) *client.Report {
	text, err := disk.ReadFile(name, client.MaxReportBytes)
	if err != nil {
		return nil
	}
	return DecodeReport(text)
}

func (h *DatasetDirs) workerStateDir(uid string) string {
	return path.Join(h.kubeletRoot, "pods", path.Base(uid), "volumes/kubernetes.io~empty-dir",
		nodemount.WorkerStateVolume)
}

// Workers implements ports.Agents.
func (h *DatasetDirs) Workers(
	_ context.Context, dir dataset.Dir, uids []string, changed func(),
) (map[string]*client.Report, error) {
	disks := map[string]linux.Disk{}
	var dirs []string
	for _, uid := range uids {
		if disk, err := linux.OpenDisk(h.workerStateDir(uid), false); err == nil {
			defer disk.Close()
			disks[uid], dirs = disk, append(dirs, h.workerStateDir(uid))
		}
	}
	err := h.setWatches(watch{dir, true, changed}, dirs)
	reports := map[string]*client.Report{}
	for uid, disk := range disks {
		reports[uid] = readReport(disk, dataset.ReportFile)
	}
	return reports, ignoreMissing(err)
}

// Order writes only what differs, since each write wakes the plugin itself.
func (h *DatasetDirs) Order(_ context.Context, dir dataset.Dir, workerUID string, orders []warm.Order) error {
	write := func(disk linux.Disk, name string) error {
		present, err := disk.ReadFile(name, client.MaxReportBytes)
		if text := fuseconfig.JSON(orders); !bytes.Equal(present, text) && (len(orders) > 0 || err == nil) {
			return disk.WriteFile(name, text)
		}
		return nil
	}
	if workerUID == "" {
		return onDisk(dir, false, func(disk linux.Disk, rel func(string) string) error {
			return write(disk, rel(path.Join(dir.StateDir(), dataset.OrdersFile)))
		})
	}
	disk, err := linux.OpenDisk(h.workerStateDir(workerUID), false)
	if err != nil {
		return ignoreMissing(err)
	}
	defer disk.Close()
	return write(disk, dataset.OrdersFile)
}
