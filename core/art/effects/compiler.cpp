#include "core/art/effects/compiler.hpp"

#include "core/base/text.hpp"
#include "core/document/values.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::art {
namespace {

namespace types = graphs::types;

/// The numbers of a flag, a number, a vector or a colour; none for anything else.
std::vector<double> numbers_in(const Json& stored) {
  if (stored.is_bool()) return {stored.get_bool() ? 1.0 : 0.0};
  if (const auto number = as_number(&stored)) return {*number};
  if (const auto pair = as_vec2(&stored)) return {pair->x, pair->y};
  const auto color =
      Color::parse(stored.is_string() ? std::string_view(stored.get_string()) : text_at(stored, "color"));
  if (!color) return {};
  return {color->r / 255.0, color->g / 255.0, color->b / 255.0, color->a / 255.0};
}

/// Nothing for what cannot be read as that type.
std::optional<Signal> converted(const Signal& value, const graphs::Type& type) {
  const bool single = value.sort == Sort::number || value.sort == Sort::flag;
  if (type.sort == Sort::any) return value.sort != Sort::asset ? std::optional(value) : std::nullopt;
  if (single && type.sort == Sort::flag) return Signal(magnitude(value[0]));
  if (single && type.sort == Sort::vector) return Signal(value[0], value[0]);
  return value.sort == type.sort || (single && type.sort == Sort::number) ? std::optional(value) : std::nullopt;
}

Result<> run(Compiler& compiler, const Record& asset) {
  try {
    asset.is("shader") ? compile_shader(compiler) : compile_particles(compiler);
    return {};
  } catch (const Fault& fault) {
    return fail("{}", fault.message);
  }
}

}  // namespace

Signal Call::operator[](std::string_view input) const {
  return compiler.input(node_, compiler.graph_.nodes[node_].input(input).value());
}

Scalar Call::steady(std::string_view input) const {
  const Scalar value = number(input);
  if (!compiler.code[value].varies && !is_timed(compiler.code.program({&value, 1}))) return value;
  throw Fault{
      fmt::format("Its {} holds for the whole, so it can follow only from constants and variables.", in_quotes(input))};
}

const Json& Call::setting(std::string_view input) const {
  return compiler.constant(node_, compiler.graph_.nodes[node_].input(input).value());
}

bool Call::wired(std::string_view input) const {
  const graphs::Node& node = compiler.graph_.nodes[node_];
  return node.sources[node.input(input).value()].has_value();
}

Scalar Call::salt() const {
  std::uint32_t sum = 0;
  for (const char letter : compiler.graph_.nodes[node_].record->id.text())
    sum = sum * 1021 + static_cast<unsigned char>(letter);
  // A float holds this exactly, with a seed added.
  return compiler.code.fixed(sum % 8'000'009) + compiler.code.uniform(uniforms::seed);
}

std::vector<Call> Compiler::all(std::string_view kind) {
  std::vector<Call> calls;
  for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
    if (graph_.nodes[node].kind == nullptr || graph_.nodes[node].kind->name != kind) continue;
    check(node);
    calls.emplace_back(*this, node);
  }
  return calls;
}

Call Compiler::only(std::string_view kind) {
  in_hand.reset();
  const std::vector<Call> calls = all(kind);
  if (calls.empty()) throw Fault{fmt::format("It needs the node {}.", in_quotes(kind))};
  if (calls.size() > 1) throw Fault{fmt::format("A graph takes only one {}. Delete one.", in_quotes(kind))};
  return calls.front();
}

Signal Compiler::variable(const RecordId& id) {
  if (const auto known = variables_.find(id); known != variables_.end()) return known->second;
  const Record* record = model_.find_live(id);
  if (record == nullptr || record->parent != graph_.record) throw Fault{"It can read only a variable of this graph."};
  const graphs::Type type = graphs::type_of(*record);
  const Json* stored = Values(*record, over_).find(value_key);
  const bool fits = stored != nullptr && graphs::accepts({.type = type}, *stored);
  const std::size_t first = code.uniforms.size();
  const Signal value = signal_of(type, fits ? *stored : Json(), record->title());
  if (record->get(props::exposed)) {
    formula.parameters.push_back({id, std::string(record->title()), value.sort == Sort::asset ? value.texture : first,
                                  code.uniforms.size() - first});
  }
  return variables_[id] = value;
}

std::size_t Compiler::pass_of(const Signal& color) {
  const std::array registers{color[0].at, color[1].at, color[2].at, color[3].at};
  const Instruction red = code[color[0]];
  const bool as_it_is = red.op == Op::sample && red.c / 2U < first_texture && red.a == code.add(Op::varying, 0).at &&
                        red.b == code.add(Op::varying, 1).at && registers[1] == registers[0] + 1 &&
                        registers[2] == registers[0] + 2 && registers[3] == registers[0] + 3;
  if (as_it_is) return red.c / 2U;
  const auto [entry, fresh] = passes_.try_emplace(registers, passes_.size() + 1);
  if (passes_.size() > most_passes) throw Fault{fmt::format("A shader has at most {} passes.", most_passes)};
  if (fresh) formula.programs.push_back(code.program(color.parts));
  return entry->second;
}

const Json& Compiler::constant(std::uint32_t node, std::uint32_t input) const {
  const graphs::Node& own = graph_.nodes[node];
  const Port& port = own.inputs[input];
  const Json* shown = Values(*own.record, over_).find(std::string(value_prefix) + port.key);
  return shown != nullptr && graphs::accepts(port, *shown) ? *shown : port.initial;
}

Signal Compiler::signal_of(const graphs::Type& type, const Json& stored, std::string_view name) {
  Signal value;
  if (type == types::asset("texture") || type == types::asset("animation")) {
    if (formula.textures.size() == most_textures)
      throw Fault{fmt::format("A graph has at most {} textures.", most_textures)};
    value.sort = Sort::asset;
    value.texture = formula.textures.size();
    formula.textures.push_back(read(&stored, Property<Reference>{}));
    return value;
  }
  std::vector<double> numbers = numbers_in(stored);
  if (stored.is_null())
    numbers.assign(type.sort == Sort::color ? 4 : type.sort == Sort::vector ? 2 : 1, type.sort == Sort::color ? 1 : 0);
  constexpr std::array known{Sort::any, Sort::flag, Sort::number, Sort::vector, Sort::color};
  if (numbers.empty() || type.list || !std::ranges::contains(known, type.sort))
    throw Fault{fmt::format("{} must be a number, a flag, a vector, a colour or a texture.", in_quotes(name))};
  value.sort = numbers.size() == 4 ? Sort::color : numbers.size() == 2 ? Sort::vector : Sort::number;
  for (std::size_t part = 0; part < numbers.size(); ++part) value.parts.at(part) = code.adjustable(numbers[part]);
  return value;
}

Signal Compiler::input(std::uint32_t node, std::uint32_t index) {
  const graphs::Node& own = graph_.nodes[node];
  const Port& port = own.inputs[index];
  const std::optional<graphs::End> source = own.sources[index];
  in_hand = node;
  if (!source && !constants_.contains({node, index}))
    constants_.emplace(std::pair(node, index), signal_of(port.type, constant(node, index), port.word()));
  const Signal given = source ? outputs(source->node).at(source->port) : constants_.at({node, index});
  in_hand = node;
  if (const auto value = converted(given, port.type)) return *value;
  throw Fault{fmt::format(
      "Its {} takes {}, but is given {}.", in_quotes(port.word()),
      port.numeric ? "a number, a vector or a colour" : graphs::a_type(model_, port.type),
      graphs::a_type(model_, given.sort == Sort::asset ? types::asset("texture") : graphs::Type{given.sort}))};
}

const Outputs& Compiler::outputs(std::uint32_t node) {
  const std::pair key{node, age.at};
  if (const auto known = outputs_.find(key); known != outputs_.end()) return known->second;
  check(node);
  Outputs made = static_cast<const Operation*>(graph_.nodes[node].kind)->emit({*this, node});
  return outputs_[key] = std::move(made);
}

void Compiler::check(std::uint32_t node) {
  in_hand = node;
  if (!graph_.nodes[node].problems.empty()) throw Fault{graph_.nodes[node].problems.front()};
}

void check_formula(const Model& model, graphs::Graph& graph) {
  const KeysOver none;
  Compiler compiler(model, graph, none);
  const Result<> compiled = run(compiler, *graph.record);
  if (!compiled && compiler.in_hand && graph.nodes[*compiler.in_hand].problems.empty())
    graph.nodes[*compiler.in_hand].problems.push_back(compiled.error().message);
}

Result<Formula> compile(const Model& model, const Record& asset, const KeysOver& over) {
  const graphs::Graph graph = graphs::read_graph(model, asset.is("shader") ? shader_nodes() : particle_nodes(), asset);
  Compiler compiler(model, graph, over);
  TROUPE_TRY(run(compiler, asset));
  Formula formula = std::move(compiler.formula);
  formula.uniforms = std::move(compiler.code.uniforms);
  formula.timed = std::ranges::any_of(formula.programs, is_timed);
  return formula;
}

void set_parameter(const Formula::Parameter& parameter, const Json& value, std::span<float> uniforms,
                   std::span<RecordId> textures) {
  if (parameter.count == 0 && value.is_string()) textures[parameter.first] = RecordId(value.get_string());
  const std::vector<double> numbers = numbers_in(value);
  if (numbers.size() != parameter.count) return;
  std::ranges::transform(numbers, uniforms.subspan(parameter.first).begin(),
                         [](double number) { return static_cast<float>(std::clamp(number, -1e9, 1e9)); });
}

}  // namespace troupe::art
