// Loader reads as a training job's workers do, and prints one line for each failed call or wrong read.
// It fills the directory first, and then keeps the number of finished rounds in /tmp/rounds.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const workers, shardSize, sampleSize, batchSize = 4, 4 << 20, 32 << 10, 128 << 10

// worker holds its shard open for good, and opens its sample anew in each round.
type worker struct {
	shard   *os.File
	sample  string
	content []byte
}

func main() {
	var all []worker
	for i := range workers {
		w, err := prepare(filepath.Join(os.Args[1], strconv.Itoa(i)), byte(i))
		if err != nil {
			log.Fatal(err)
		}
		all = append(all, w)
	}
	for round := 1; ; round++ {
		var reading sync.WaitGroup
		for _, w := range all {
			reading.Go(func() { report(errors.Join(w.readBatch(), w.readSample())) })
		}
		reading.Wait()
		report(errors.Join(os.WriteFile("/tmp/next", []byte(strconv.Itoa(round)), 0o644),
			os.Rename("/tmp/next", "/tmp/rounds")))
		time.Sleep(5 * time.Millisecond)
	}
}

func report(err error) {
	if err != nil {
		log.Print(err)
	}
}

func prepare(dir string, seed byte) (w worker, err error) {
	w = worker{sample: filepath.Join(dir, "sample"), content: make([]byte, shardSize)}
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(w.content) // it never fails
	shard := filepath.Join(dir, "shard")
	err = errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(shard, w.content, 0o644),
		os.WriteFile(w.sample, w.content[:sampleSize], 0o644))
	if err == nil {
		w.shard, err = os.Open(shard)
	}
	return w, err
}

func (w worker) readBatch() error {
	// Or the kernel would answer, and the client would never be asked.
	if err := unix.Fadvise(int(w.shard.Fd()), 0, 0, unix.FADV_DONTNEED); err != nil {
		return err
	}
	batch, at := make([]byte, batchSize), rand.Int64N(shardSize-batchSize)
	if _, err := w.shard.ReadAt(batch, at); err != nil {
		return err
	} else if !bytes.Equal(batch, w.content[at:at+batchSize]) {
		return fmt.Errorf("wrong bytes in %s at %d", w.shard.Name(), at)
	}
	return nil
}

func (w worker) readSample() error {
	if entries, err := os.ReadDir(filepath.Dir(w.sample)); err != nil {
		return err
	} else if len(entries) != 2 {
		return fmt.Errorf("wrong listing beside %s: %v", w.sample, entries)
	}
	sample, err := os.ReadFile(w.sample)
	if err == nil && !bytes.Equal(sample, w.content[:sampleSize]) {
		return fmt.Errorf("wrong bytes in %s", w.sample)
	}
	return err
}
