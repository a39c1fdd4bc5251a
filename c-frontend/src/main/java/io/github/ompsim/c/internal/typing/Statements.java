package io.github.ompsim.c.internal.typing;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.AssignmentContext;
import io.github.ompsim.c.internal.syntax.CParser.BlockContext;
import io.github.ompsim.c.internal.syntax.CParser.BodyContext;
import io.github.ompsim.c.internal.syntax.CParser.BranchContext;
import io.github.ompsim.c.internal.syntax.CParser.CompoundContext;
import io.github.ompsim.c.internal.syntax.CParser.ConstructContext;
import io.github.ompsim.c.internal.syntax.CParser.DoContext;
import io.github.ompsim.c.internal.syntax.CParser.ExpressionContext;
import io.github.ompsim.c.internal.syntax.CParser.ForContext;
import io.github.ompsim.c.internal.syntax.CParser.IfContext;
import io.github.ompsim.c.internal.syntax.CParser.JumpContext;
import io.github.ompsim.c.internal.syntax.CParser.LabelContext;
import io.github.ompsim.c.internal.syntax.CParser.LocalContext;
import io.github.ompsim.c.internal.syntax.CParser.SimpleContext;
import io.github.ompsim.c.internal.syntax.CParser.StatementContext;
import io.github.ompsim.c.internal.syntax.CParser.StaticAssertionContext;
import io.github.ompsim.c.internal.syntax.CParser.SwitchContext;
import io.github.ompsim.c.internal.syntax.CParser.WhileContext;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;

/** Reads the body of one function. */
final class Statements {
    private static final int LONGEST_CASE_RANGE = 1 << 16;

    final Function function;
    final Jumps jumps = new Jumps();
    private final Translation unit;
    final Constructs constructs;

    /** How many of the next nested {@code for} loops belong to a directive. */
    private long sharedLoops;

    Statements(Translation unit, Function function) {
        this.unit = unit;
        this.function = function;
        constructs = new Constructs(unit);
    }

    /** The body shares its scope with the parameters, and starts by setting the lengths of their arrays. */
    Stmt.Block function(List<Stmt> lengths, BlockContext block) {
        List<Stmt> statements = new ArrayList<>(lengths);
        statements.addAll(items(block));
        jumps.checkGotos();
        return new Stmt.Block(statements, Syntax.first(block).position());
    }

    Expr statementExpression(BlockContext context) {
        Stmt.Block block = block(context);
        List<Stmt> statements = new ArrayList<>(block.statements());
        Position at = block.position();
        if (!statements.isEmpty() && statements.get(statements.size() - 1) instanceof Stmt.Evaluate last) {
            statements.remove(statements.size() - 1);
            return new Expr.Sequence(statements, Exprs.decay(last.expression()), at);
        }
        return new Expr.Sequence(statements, Exprs.cast(Exprs.ofInt(0, at), Scalar.VOID, at), at);
    }

    private Stmt.Block block(BlockContext block) {
        unit.enterScope();
        List<Stmt> statements = items(block);
        unit.leaveScope();
        return new Stmt.Block(statements, Syntax.first(block).position());
    }

    private List<Stmt> items(BlockContext block) {
        List<Stmt> statements = new ArrayList<>();
        for (int i = 1; i < block.getChildCount() - 1; i++) {
            ParseTree item = block.getChild(i);
            if (item instanceof StatementContext statement) statements.add(statement(statement));
            else if (item instanceof LocalContext local) unit.declarations.local(local, statements);
            else if (item instanceof LabelContext label) label(label, statements);
            else if (item instanceof StaticAssertionContext assertion) unit.declarations.check(assertion);
            else constructs.standAlone(Syntax.token(item), block, statements);
        }
        return statements;
    }

    private void label(LabelContext label, List<Stmt> statements) {
        Token first = Syntax.first(label);
        if (label.Name() != null) {
            statements.add(jumps.label(first));
        } else if (label.assignment(0) == null) {
            statements.add(jumps.caseLabel(first, null));
        } else {
            long value = caseValue(label.assignment(0));
            long span = label.assignment(1) == null ? 0 : caseValue(label.assignment(1)) - value;
            if (span < 0 || span >= LONGEST_CASE_RANGE) {
                throw first.error("a range of cases must have 1 to " + LONGEST_CASE_RANGE + " values");
            }
            for (long i = 0; i <= span; i++) statements.add(jumps.caseLabel(first, value + i));
        }
    }

    private long caseValue(AssignmentContext context) {
        return unit.constants.integer(unit.expressions.assignment(context), "a case");
    }

    /** Reads the statement of a construct, whose directive takes this many nested loops. */
    Stmt structuredBlock(Token pragma, BodyContext body, long loops) {
        long outer = sharedLoops;
        sharedLoops = loops;
        jumps.enterConstruct(pragma);
        Stmt statement = body(body);
        jumps.leave();
        sharedLoops = outer;
        return statement;
    }

    int awaitedLoops() {
        return (int) Math.max(0, sharedLoops);
    }

    Stmt body(BodyContext body) {
        if (body.label(0) == null) return statement(body.statement());
        List<Stmt> statements = new ArrayList<>();
        for (LabelContext label : body.label()) label(label, statements);
        statements.add(statement(body.statement()));
        return new Stmt.Block(statements, Syntax.first(body).position());
    }

    private Stmt statement(StatementContext context) {
        Token first = Syntax.first(context);
        Position at = first.position();
        if (context instanceof SimpleContext simple) {
            if (simple.expression() == null) return new Stmt.Block(List.of(), at);
            return unit.operations.statement(unit.expressions.expression(simple.expression()));
        }
        if (context instanceof CompoundContext compound) return block(compound.block());
        if (context instanceof ForContext loop) return forLoop(loop);
        if (context instanceof ConstructContext construct) return constructs.construct(first, construct.body());
        if (context instanceof IfContext choice) return ifChain(choice);
        if (context instanceof JumpContext jump) return jump(jump);
        if (context instanceof SwitchContext choice) return switchOn(first, choice.branch());
        if (context instanceof WhileContext loop) {
            Expr condition = condition(loop.branch().expression());
            return new Stmt.For(
                    null, condition, null, loopBody(first, loop.branch().body(), false), at);
        }
        if (context instanceof DoContext loop) {
            return new Stmt.DoWhile(loopBody(first, loop.body(), false), condition(loop.expression()), at);
        }
        throw first.error("inline assembly is not supported");
    }

    private Expr condition(ExpressionContext context) {
        return Exprs.condition(unit.operations.truth(unit.expressions.expression(context)));
    }

    private Stmt ifChain(IfContext context) {
        List<Stmt.If> branches = new ArrayList<>();
        boolean decided = false;
        for (int i = 0; i + 1 < context.getChildCount(); i++) {
            if (!(context.getChild(i + 1) instanceof BranchContext branch)) continue;
            unit.constants.enter(decided);
            Expr condition = condition(branch.expression());
            Stmt then = branch(branch.body(), Constants.is(false, condition));
            unit.constants.leave(decided);
            decided |= Constants.is(true, condition);
            branches.add(new Stmt.If(
                    condition, then, null, Syntax.token(context.getChild(i)).position()));
        }
        Stmt chain = context.body() == null ? null : branch(context.body(), decided);
        for (int i = branches.size() - 1; i >= 0; i--) {
            Stmt.If branch = branches.get(i);
            chain = new Stmt.If(branch.condition(), branch.then(), chain, branch.position());
        }
        return requireNonNull(chain);
    }

    private Stmt branch(BodyContext body, boolean dead) {
        unit.constants.enter(dead);
        Stmt statement = body(body);
        unit.constants.leave(dead);
        return statement;
    }

    private Stmt forLoop(ForContext loop) {
        Token keyword = Syntax.first(loop);
        unit.enterScope();
        Stmt start = loop.first == null ? null : new Stmt.Evaluate(unit.expressions.expression(loop.first));
        if (loop.local() != null) {
            List<Stmt> declarations = new ArrayList<>();
            unit.declarations.local(loop.local(), declarations);
            start = declarations.size() == 1 ? declarations.get(0) : new Stmt.Block(declarations, keyword.position());
        }
        Expr condition = loop.test == null ? null : condition(loop.test);
        Expr step = loop.step == null ? null : unit.expressions.expression(loop.step);
        Stmt body = loopBody(keyword, loop.body(), sharedLoops-- > 0);
        sharedLoops++;
        unit.leaveScope();
        return new Stmt.For(start, condition, step, body, keyword.position());
    }

    private Stmt loopBody(Token keyword, BodyContext body, boolean shared) {
        jumps.enterLoop(keyword, shared);
        Stmt statement = body(body);
        jumps.leave();
        return statement;
    }

    private Stmt switchOn(Token keyword, BranchContext branch) {
        Expr value = Exprs.promote(unit.expressions.expression(branch.expression()));
        if (!value.type().isInteger()) throw keyword.error("a switch needs an integer, not '" + value.type() + "'");
        jumps.enterSwitch(keyword, (Scalar) value.type());
        Stmt body = body(branch.body());
        jumps.leave();
        return new Stmt.Switch(value, body, keyword.position());
    }

    private Stmt jump(JumpContext jump) {
        Token keyword = Syntax.first(jump);
        if (jump.Name() != null) return jumps.jump(Syntax.token(jump.Name()));
        if (!keyword.is("return")) return jumps.breakOrContinue(keyword);
        jumps.checkReturn(keyword);
        Position at = keyword.position();
        Type result = function.type().result();
        if (jump.expression() == null) {
            return new Stmt.Return(result == Scalar.VOID ? null : Exprs.convert(Exprs.ofInt(0, at), result), at);
        }
        Expr value = unit.expressions.expression(jump.expression());
        if (result != Scalar.VOID)
            return new Stmt.Return(unit.constants.fold(unit.operations.convert(value, result)), at);
        return new Stmt.Block(List.of(new Stmt.Evaluate(value), new Stmt.Return(null, at)), at);
    }
}
