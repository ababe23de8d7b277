"""cotrans status"""

import json
from dataclasses import asdict
from pathlib import Path

from cotrans.cli.options import DEFAULT_STORE, JsonOption, StoreOption
from cotrans.store import Store
from cotrans.store.pack import NOTICE, open_pack

INPUTS_SHOWN = 3


def command(store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False) -> None:
    """Show what a store holds, from which inputs, and what is stale."""
    opened = Store(store)
    if opened.is_pack:
        pack = open_pack(Path(opened.location))
        notice = str(pack.view(NOTICE), "utf-8").rstrip()
        print(json.dumps(pack.description, ensure_ascii=False) if as_json else notice)
        return

    from cotrans.pipeline.status import store_status

    stages = store_status(opened)
    if as_json:
        print("\n".join(json.dumps(asdict(stage), ensure_ascii=False) for stage in stages))
        return
    manifest = opened.manifest()
    print(f"{opened}: format {manifest.format_version}")
    print(f"models: {', '.join(manifest.models) or 'none'}")
    for stage in stages:
        figures = ", ".join(f"{name} {count:,}" for name, count in stage.counts.items())
        print(f"{stage.stage:20} {stage.finished[:16]} UTC {stage.seconds:6.0f} s  {figures}")
        for uri in stage.inputs[:INPUTS_SHOWN]:
            print(f"  from {uri}")
        if more := stage.inputs[INPUTS_SHOWN:]:
            print(f"  and {len(more):,} more (--json lists them)")
        if stage.stale:
            print(f"  STALE: {stage.stale}")
    is_stale = any(stage.stale for stage in stages)
    print("Run the same build again to bring it up to date." if is_stale else "Nothing is stale.")
