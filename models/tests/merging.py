import onnxruntime
import safetensors.numpy

from training.bert import FROZEN_WEIGHT_PATHS
from training.files import read_gzip
from training.merge_graph import build_merge_graph


def write_merged_weights(directory, adapters_path):
    """Writes the uncompressed, merged weights that the graphs reference, as the runtime does at load time."""
    (directory / adapters_path.name).write_bytes(read_gzip(adapters_path))
    adapters = safetensors.numpy.load(read_gzip(adapters_path))
    session = onnxruntime.InferenceSession(build_merge_graph())
    for path in FROZEN_WEIGHT_PATHS:
        frozen = safetensors.numpy.load(read_gzip(path))
        for name in [key.removesuffix(".levels") for key in frozen if key.startswith("layers") and "levels" in key]:
            feeds = {
                graph_input.name: (frozen | adapters)[f"{name}.{graph_input.name}"]
                for graph_input in session.get_inputs()
            }
            frozen[f"{name}.levels"], frozen[f"{name}.scale"] = session.run(None, feeds)
        safetensors.numpy.save_file(frozen, directory / path.name)
    return directory
