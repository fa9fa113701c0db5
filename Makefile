.PHONY: check test bench pictures weights

check:
	uv run ruff check
	uv run ruff format --check
	uv run mypy --strict
	uv run lint-imports

test:
	uv run pytest

bench:
	uv run python -m tests.tools.benchmark 21
	uv run python -m tests.tools.serve_benchmark

pictures:
	uv run python -m tests.tools.pictures

weights:
	uv run --with torch python -m tests.tools.weights
