extends RefCounted
## What the benchmarks share: their queries, their clock and their tables.

const QUERIES := 100
const ROUNDS := 3


## The files of a folder that have one of some extensions. It is an error if there are none.
static func files(folder: String, extensions: Array[String]) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in extensions:
			paths.append(folder.path_join(file))
	if paths.is_empty():
		push_error("%s has no maps; check WENDWAY_DATA" % folder)
	return paths


## Starts and goals in turn, evenly spaced through a scenario file, which goes from short to long.
static func read_queries(path: String) -> PackedVector2Array:
	var lines := FileAccess.get_file_as_string(path).split("\n", false).slice(1)
	var count := mini(QUERIES, lines.size())
	var ends: PackedVector2Array = []
	for index in count:
		var words := lines[floori(index * lines.size() / float(count))].split("\t")
		ends.append(Vector2(words[4].to_float(), words[5].to_float()))
		ends.append(Vector2(words[6].to_float(), words[7].to_float()))
	return ends


## Runs the passes in turn, round after round. Returns each one's best, in microseconds a query.
static func race(passes: Array[Callable], queries: int) -> Array[float]:
	var best: Array[float] = []
	best.resize(passes.size())
	best.fill(INF)
	for repeat in ROUNDS:
		for index in passes.size():
			var start := Time.get_ticks_usec()
			passes[index].call()
			best[index] = minf(best[index], (Time.get_ticks_usec() - start) / float(queries))
	return best


static func geometric_mean(values: Array[float]) -> float:
	var sum := 0.0
	for value in values:
		sum += log(value)
	return exp(sum / values.size())


static func print_header(titles: Array[String]) -> void:
	print("\n| %s |\n|---|%s" % [" | ".join(titles), "--:|".repeat(titles.size() - 1)])
