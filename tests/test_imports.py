from graphlib import TopologicalSorter

import grimp


def test_no_file_imports_itself_by_way_of_others():
    """Imports inside functions and under TYPE_CHECKING count too. A CycleError names the files."""
    graph = grimp.build_graph("engine", "gecko_desktop", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("engine.cards.deck") < order.index("gecko_desktop.shell.main_window")
