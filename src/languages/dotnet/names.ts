export const SOURCE = /\.(cs|fs|vb)$/;
export const PROJECT_FILE = /\.(cs|fs|vb)proj$/;
export const SOLUTION = /\.slnx?$/;

/**
 * The start of a line, up to an attribute that makes a method a test in xUnit, NUnit, MSTest or TUnit.
 * It captures the attribute's namespace and its name.
 */
export const TEST_ATTRIBUTE =
  /^[ \t]*[[<]<?(?:[^\n]*?[[,] ?)??((?:\w+\.)*)(\w*(?:Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource)(?=[(\],>])/m;
