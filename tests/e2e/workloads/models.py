"""What people do with models in the working directory. "save" and then "load" print the same sums."""

import os
import subprocess
import sys

import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel

NAME = "sentence-transformers/all-MiniLM-L6-v2"


def total(weights: dict[str, torch.Tensor]) -> float:
    return sum(float(tensor.double().sum()) for tensor in weights.values())


def save() -> list[float]:
    for file in ("config.json", "model.safetensors"):
        assert os.path.islink(hf_hub_download(NAME, file, cache_dir="hub")), "the cache has made a copy"
    model = AutoModel.from_pretrained(NAME, cache_dir="hub", local_files_only=True)
    model.save_pretrained("pretrained")
    torch.save(model.state_dict(), "weights.pt")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", "packages", "markupsafe"], check=True)
    return 3 * [total(model.state_dict())]


def load() -> list[float]:
    uses = "import markupsafe._speedups as s; assert 'packages/markupsafe' in s.__file__ and '.so' in s.__file__"
    subprocess.run([sys.executable, "-S", "-c", uses], env={"PYTHONPATH": "packages"}, check=True)
    return [
        total(AutoModel.from_pretrained(NAME, cache_dir="hub", local_files_only=True).state_dict()),
        total(AutoModel.from_pretrained("pretrained").state_dict()),
        total(torch.load("weights.pt", mmap=True)),
    ]


print({"save": save, "load": load}[sys.argv[1]]())
