/**
 * Holds the style sheets and scripts to the oldest browsers supported, by MDN's compatibility tables.
 * Usage: node tools/browsers.js [FOLDER]. Newer syntax in scripts is caught by tsc, whose target is as old.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import * as css from "css-tree";
import ts from "typescript";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, chrome_android: 111, firefox: 121, firefox_android: 121 };

/** What the pages do without, where a browser lacks it. */
const OPTIONAL = [
  "api.Navigator.share", // The line is copied instead.
  "api.Navigator.vibrate", // The phone only chimes.
  "api.Navigator.wakeLock", // The screen may go to sleep.
  "api.WakeLock",
  "css.at-rules.page", // Paper has the browser's own margins.
  "css.properties.align-content.safe", // What would be centred starts at the top.
  "css.properties.cursor", // Phones have no pointer.
  "css.properties.font-family", // The next font of the list is used.
  "css.properties.mask-image", // The log’s last line is cut off, and does not fade.
  "css.properties.resize", // Phones have no handle to hide.
  "css.properties.scrollbar-width", // The bar shows.
];

/** The browsers that lack a feature. @param {any} entry */
function lacking(entry) {
  const by = (oldest, version) => Number.parseFloat(String(version).replace("≤", "")) <= oldest;
  const works = (oldest) => (each) =>
    !(each.flags || each.prefix || each.alternative_name) &&
    by(oldest, each.version_added) &&
    !by(oldest, each.version_removed);
  const support = entry?.__compat?.support;
  return Object.keys(OLDEST).filter((name) => support?.[name] && ![support[name]].flat().some(works(OLDEST[name])));
}

/** The paths to all that has this name under an entry, such as a function among CSS's types. */
function* named(name, path, entry) {
  if (entry[name]) yield `${path}.${name}`;
  else for (const key in entry) if (key !== "__compat") yield* named(name, `${path}.${key}`, entry[key]);
}

/** The features that one node of a style sheet uses. */
function featuresOf(node, { declaration, atrule }) {
  const { types } = tables.css;
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`${property}.${node.name}`];
    case "Function":
      return [`${property}.${node.name}`, ...[...named(node.name, "css.types", types)].slice(0, 1)].concat(
        node.children.first?.name === "from" ? `css.types.color.${node.name}.relative_syntax` : [],
      );
    case "Dimension":
      return [`css.types.length.${node.unit}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.${atrule.name}.${node.name}`];
    case "FeatureRange":
      return [`css.at-rules.${atrule.name}.range_syntax`];
    default:
      return [];
  }
}

function usedInStyles(file) {
  const sheet = css.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  const used = [];
  css.walk(sheet, function (node) {
    const { property } = this.declaration ?? node;
    if (this.block?.children.some((each) => each.property === `-webkit-${property}`)) return;
    // A rule within a rule may be left unparsed.
    const nested = this.rule && !this.declaration && ["Rule", "Raw", "Atrule"].includes(node.type);
    for (const path of nested ? ["css.selectors.nesting"] : featuresOf(node, this))
      used.push({ file, line: node.loc.start.line, path });
  });
  return used;
}

function* usedInScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));

  /** The tables list a member under one of the interfaces that its owner inherits from. */
  function interfacesOf(given) {
    const type = checker.getApparentType(given.target ?? given);
    const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
    const name = type.symbol?.name.replace(/^Readonly|Constructor$|(?<=Iterator)Object$/, "");
    return [name, ...parts.flatMap(interfacesOf)];
  }

  function pathsOf(node) {
    const { parent, text } = node;
    if (!ts.isIdentifier(node) || !isBuiltIn(checker.getSymbolAtLocation(node))) return [];
    const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
    if (!isMember) {
      const made = ts.isNewExpression(parent) ? [`api.${text}.${text}`] : [];
      return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`, ...made];
    }
    const { expression } = parent;
    const member = text.startsWith("on") ? `${text.slice(2)}_event` : text;
    const inherited = interfacesOf(checker.getTypeAtLocation(expression)).flatMap((owner) =>
      ["api", "javascript.builtins", "javascript.builtins.Intl"].map((table) => `${table}.${owner}.${member}`),
    );
    return [`api.${expression.text}.${text}_static`, `javascript.builtins.${expression.text}.${text}`, ...inherited];
  }

  for (const file of files) {
    const source = program.getSourceFile(file);
    const nodes = [source];
    for (const node of nodes) {
      node.forEachChild((child) => void nodes.push(child));
      for (const path of pathsOf(node))
        yield { file, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, path };
    }
  }
}

const found = (...endings) => ts.sys.readDirectory(process.argv[2] ?? "src/formulade/web/static", endings);
const faults = new Set();
for (const { file, line, path } of [...found(".css").flatMap(usedInStyles), ...usedInScripts(found(".js", ".ts"))]) {
  const browsers = lacking(path.split(".").reduce((entry, key) => entry?.[key], tables));
  if (!browsers.length || OPTIONAL.some((start) => path.startsWith(start))) continue;
  const names = browsers.map((name) => `${tables.browsers[name].name} ${OLDEST[name]}`);
  faults.add(`${relative(".", file)}:${line}: ${path} is not in ${names.join(", ")}`);
}
console.log([...faults].join("\n") || "The oldest browsers supported have all that is used.");
process.exitCode = faults.size ? 1 : 0;
