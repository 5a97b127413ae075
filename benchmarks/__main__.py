"""Every benchmark in one table, or those named: `python -m benchmarks chomp waiting`."""

import pkgutil
from importlib import import_module

import benchmarks
from benchmarks.harness import options, print_table

if __name__ == "__main__":
    parser = options()
    parser.add_argument("topics", nargs="*")
    asked = parser.parse_args()
    names = asked.topics or [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name[0] != "_"]
    modules = [import_module(f"benchmarks.{name}") for name in names]
    print_table(row for module in modules if hasattr(module, "rows") for row in module.rows(asked))
