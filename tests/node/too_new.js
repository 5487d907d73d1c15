// Reads {folder, oldest}, and prints for each script and style sheet there the features that one of those browsers lacks.
// TypeScript says what a name in a script stands for, and MDN's data says since when each browser has had that.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import * as css from "css-tree";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { folder, oldest } = JSON.parse(readFileSync(0, "utf8"));
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const lacking = {};

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^d(v[whib]|vmin|vmax)$/, "viewport_percentage_units_dynamic"],
  [/^l(v[whib]|vmin|vmax)$/, "viewport_percentage_units_large"],
  [/^s(v[whib]|vmin|vmax)$/, "viewport_percentage_units_small"],
];

function note(file, ...path) {
  const support = path.reduce((parent, key) => (parent && Object.hasOwn(parent, key) ? parent[key] : null), mdn)
    ?.__compat?.support;
  const lacks = ([browser, version]) => ![support[browser]].flat().some((each) => covers(each, version));
  if (support && Object.entries(oldest).some(lacks)) {
    const name = relative(folder, file);
    lacking[name] = [...new Set([...(lacking[name] ?? []), path.slice(1).join(".")])];
  }
  return Boolean(support);
}

function covers({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }, version) {
  const reached = (since) => since.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
  return added && reached(added) && !(removed && reached(removed)) && !(flags || prefix || alias);
}

function checkScripts(scripts) {
  const options = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [], strict: true };
  const program = ts.createProgram(scripts, { ...options, module: ts.ModuleKind.ESNext });
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));
  const lineage = (type) =>
    type.isUnionOrIntersection()
      ? type.types.flatMap(lineage)
      : [type.symbol?.name ?? "", ...((type.target ?? type).getBaseTypes?.() ?? []).flatMap(lineage)];

  for (const file of scripts) {
    const visit = (node) => {
      ts.forEachChild(node, visit);
      if (!ts.isIdentifier(node) || !isBuiltIn(checker.getSymbolAtLocation(node))) return;
      const [{ parent }, name] = [node, node.text];
      if (!(ts.isPropertyAccessExpression(parent) && parent.name === node)) {
        note(file, "api", name) || note(file, "api", "Window", name) || note(file, "javascript", "builtins", name);
        return;
      }
      if (parent.parent.questionDotToken && parent.parent.expression === parent) return; // it may be missing
      const owner = parent.expression.getText();
      if (note(file, "api", owner, `${name}_static`) || note(file, "javascript", "builtins", owner, name)) return;
      const type = checker.getApparentType(checker.getTypeAtLocation(parent.expression).getNonNullableType());
      for (const kind of lineage(type).map((each) => each.replace(/^Readonly|(?<=Iterator)Object$/, ""))) {
        note(file, "api", kind, name) || note(file, "javascript", "builtins", kind, name);
      }
    };
    visit(program.getSourceFile(file));
  }
}

function checkStyles(file) {
  const text = readFileSync(file, "utf8");
  css.walk(css.parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    const use = (...path) => note(file, "css", ...path);
    // A property that is also given with Safari's prefix is covered by that.
    if (type === "Declaration" && !/^-/.test(property) && !text.includes(`-webkit-${property}:`)) {
      use("properties", property);
    }
    if (type === "Identifier" && this.declaration && !text.includes(`-webkit-${this.declaration.property}:`)) {
      use("properties", this.declaration.property, name);
    }
    if (type === "Atrule") use("at-rules", name);
    if (type === "Feature") use("at-rules", "media", name);
    if (type === "FeatureRange" && this.atrule.name === "media") use("at-rules", "media", "range_syntax");
    if (type === "PseudoClassSelector" || type === "PseudoElementSelector") use("selectors", name);
    if (type === "NestingSelector" || (type === "Raw" && this.rule && !this.declaration)) use("selectors", "nesting");
    if (type === "Dimension") use("types", "length", UNITS.find(([names]) => names.test(unit))?.[1] ?? unit);
    if (type === "Function") use("types", name) || use("types", "color", name) || use("types", "gradient", name);
  });
}

checkScripts(files.filter((file) => file.endsWith(".js")));
for (const file of files.filter((each) => each.endsWith(".css"))) checkStyles(file);
console.log(JSON.stringify(lacking));
