# ruff: noqa: F821
# lit supplies `config` and `lit_config`.

import os
import shlex
import sys

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config.name = "TransformExt"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".py", ".test"]
config.excludes = ["Inputs", "lit.cfg.py", "support"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test", "transform")

support = os.path.join(config.test_source_root, "support")
plugin = os.path.join(config.build_dir, "lib", "TransformExtPlugin.so")
config.environment.update(
    PATH=os.pathsep.join(
        [
            os.path.join(config.build_dir, "bin"),
            *([os.path.join(support, "checked")] if config.checked else []),
            config.llvm_tools_dir,
            os.environ["PATH"],
        ]
    ),
    PYTHONPATH=support,
    PYTHONDONTWRITEBYTECODE="1",
    LLVM_LIBRARY_DIR=config.llvm_library_dir,
    # MLIR's libraries lack the sanitizer's view of LLVM's allocators.
    ASAN_OPTIONS="allow_user_poisoning=0",
)

# `lit --param long=1` gives each property test its `--long`.
if lit_config.params.get("long"):
    config.environment["TRANSFORM_EXT_LONG_TESTS"] = "1"
config.available_features.add("checked" if config.checked else "unchecked")

config.substitutions += [
    (
        r"%apply\(([\w-]+)\)",
        SubstituteCaptures(
            r"--transform-preload-library=transform-library-paths=%S/Inputs/\1.mlir"
            " --transform-interpreter"
        ),
    ),
    ("%plugin-opt", f"mlir-opt-22 --load-dialect-plugin={shlex.quote(plugin)}"),
    ("%execute", shlex.quote(os.path.join(support, "execute"))),
    ("%examples", shlex.quote(os.path.join(config.source_dir, "examples"))),
    ("%build", shlex.quote(config.build_dir)),
    ("%cxx", shlex.quote(config.cxx_compiler)),
    ("%mlir-dir", shlex.quote(config.mlir_dir)),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(config.source_dir)),
]
