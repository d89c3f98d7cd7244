"""What training jobs do with a dataset, in the directory that the variable DATA names.

Each command prints a JSON object: its seconds, and a sum of what it has read, by which mounts are compared.
"""

import functools
import io
import json
import os
import random
import sys
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from PIL import Image
from pyarrow.fs import S3FileSystem
from safetensors.torch import load_file, save_file
from torch.utils.data import DataLoader, Dataset

IMAGE_BYTES = 100 << 10
CLASSES = 100
LOADER_WORKERS = 16
DATA = Path(os.environ["DATA"])
MODEL, TABLE = DATA / "model.safetensors", DATA / "table.parquet"
COLUMNS, ROW_GROUPS, ROWS_IN_GROUP = 16, 4, 1 << 19


def make(images: str, model_mib: str) -> int:
    """Writes JPEGs in a directory for each class, a model, and a table whose column chunks have 4 MiB."""
    noise = np.random.default_rng(1)
    pictures = []
    for _ in range(CLASSES):
        encoded = io.BytesIO()
        Image.fromarray(noise.integers(0, 256, (256, 256, 3), np.uint8)).save(encoded, "JPEG", quality=97)
        pictures.append(encoded.getvalue())
    for i in range(int(images)):
        file = DATA / f"images/{i % CLASSES}/{i}.jpg"
        file.parent.mkdir(parents=True, exist_ok=True)
        picture = pictures[i % CLASSES]
        file.write_bytes(picture + noise.bytes(IMAGE_BYTES - len(picture)))
    layers = range(int(model_mib) // 32)
    save_file({f"layer{i}": torch.from_numpy(noise.integers(0, 1 << 62, 4 << 20)) for i in layers}, MODEL)
    table = pa.table({f"c{i}": noise.integers(0, 1 << 62, ROW_GROUPS * ROWS_IN_GROUP) for i in range(COLUMNS)})
    pq.write_table(table, TABLE, row_group_size=ROWS_IN_GROUP, use_dictionary=False)
    return 0


@functools.cache
def shuffled_images() -> list[str]:
    labels = os.listdir(DATA / "images")
    names = [f"images/{label}/{name}" for label in labels for name in os.listdir(DATA / "images" / label)]
    random.shuffle(names)
    return names


def scan() -> int:
    return len(shuffled_images())


class Images(Dataset[torch.Tensor]):
    def __init__(self) -> None:
        self.names = shuffled_images()

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> torch.Tensor:
        with open(DATA / self.names[index], "rb") as file:  # as torchvision's ImageFolder does
            return torch.from_numpy(np.array(Image.open(file).convert("RGB").crop((0, 0, 64, 64))))


def epoch() -> int:
    loader = DataLoader(Images(), batch_size=32, shuffle=True, num_workers=LOADER_WORKERS)
    return sum(int(batch.sum()) for batch in loader)


def read_whole(name: str, buffer: bytearray) -> int:
    descriptor = os.open(name, os.O_RDONLY)
    size = os.readv(descriptor, [buffer])
    os.close(descriptor)
    return size


def bare() -> int:
    """Opens, reads and closes each image, and does nothing else."""
    buffer = bytearray(IMAGE_BYTES)
    os.chdir(DATA)  # the way into a pod's volume is longer than the pod's own
    return sum(read_whole(name, buffer) for name in shuffled_images())


def parallel() -> int:
    with ThreadPoolExecutor(LOADER_WORKERS) as threads:
        return sum(threads.map(lambda name: zlib.crc32((DATA / name).read_bytes()), shuffled_images()))


def model() -> int:
    return sum(int(tensor.sum()) for tensor in load_file(MODEL).values()) % (1 << 62)


def table(columns: str, bucket: str = "") -> int:
    """Reads that many columns. With a bucket, it does so by pyarrow's own S3 client."""
    names = [f"c{i}" for i in range(COLUMNS)] if columns == "all" else [f"c{3 + 7 * i}" for i in range(int(columns))]
    if bucket:
        store = S3FileSystem(endpoint_override=os.environ["AWS_ENDPOINT_URL"], region="us-east-1")
        found = pq.read_table(f"{bucket}/{TABLE.name}", columns=names, filesystem=store)
    else:
        found = pq.read_table(TABLE, columns=names)
    return sum(int(column.to_numpy().sum()) for column in found.columns) % (1 << 62)


def main() -> None:
    commands: list[Callable[..., int]] = [make, scan, epoch, bare, parallel, model, table]
    run = {command.__name__: command for command in commands}[sys.argv[1]]
    if run in (epoch, bare):
        scan()  # a job does that once, before its first epoch
    times = []
    for _ in range(int(os.environ.get("REPEAT", "1"))):
        start = time.perf_counter()
        total = run(*sys.argv[2:])
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": sorted(times)[(len(times) - 1) // 2], "sum": total}))


if __name__ == "__main__":
    main()
