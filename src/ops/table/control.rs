//! Ops that run subgraphs, and ops on variables and hash tables.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::{Any, Exactly};
use crate::ops::OpDef;
use crate::ops::Shown::{CallingRegion, Name, Symbol};
use crate::ops::batch::KEYS;
use crate::ops::definition::op;
use crate::ops::names::attribute::*;
use crate::ops::rules::{control, loading, resource};
use crate::ops::types::*;
use crate::ops::{Call, Flow, Regions, ResourceUse};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(IF, "tf.If").operands(&["condition"]).variadic("inputs").results(Any).options(&IfOptions)
        .calls(&[
            Call(IfOptions::THEN_SUBGRAPH_INDEX, Symbol("then_branch")),
            Call(IfOptions::ELSE_SUBGRAPH_INDEX, Symbol("else_branch")),
        ])
        .attributes(&[IS_STATELESS]).demands_flag(IS_STATELESS)
        .rule(control::branch).flow(Flow::Branch)
        .types(types![(BOOL, ANY) -> (ANY)])
        .micro("AddIf", types![(BOOL, ANY) -> (ANY)]).keeps(24),
    op(IF, "tfl.if").operands(&["condition"]).accepts(1, usize::MAX).results(Any)
        .options(&IfOptions)
        .calls(&[
            Call(IfOptions::THEN_SUBGRAPH_INDEX, CallingRegion),
            Call(IfOptions::ELSE_SUBGRAPH_INDEX, CallingRegion),
        ])
        .regions(Regions::Capturing)
        .rule(control::branch).flow(Flow::Branch)
        .types(types![(BOOL, ANY) -> (ANY)]),
    op(WHILE, "tfl.while").variadic("inputs").results(Any).options(&WhileOptions)
        .calls(&[
            Call(WhileOptions::COND_SUBGRAPH_INDEX, CallingRegion),
            Call(WhileOptions::BODY_SUBGRAPH_INDEX, CallingRegion),
        ])
        .attributes(&[IS_STATELESS])
        .rule(control::while_loop).flow(Flow::Loop)
        .micro("AddWhile", UNRESTRICTED).keeps(24),
    op(CALL, "tfl.call").variadic("inputs").results(Any).options(&CallOptions)
        .calls(&[Call(CallOptions::SUBGRAPH, Symbol("subgraph"))])
        .rule(control::opaque).flow(Flow::Call),
    op(CALL_ONCE, "tfl.call_once").results(Exactly(0)).options(&CallOnceOptions)
        .calls(&[Call(CallOnceOptions::INIT_SUBGRAPH_INDEX, Name("session_init_function"))])
        .rule(control::opaque).flow(Flow::Call)
        .micro("AddCallOnce", UNRESTRICTED).keeps(20),
    op(DELEGATE, "tfl.delegate").variadic("inputs").results(Any).rule(control::reserved),
    op(PLACEHOLDER_FOR_GREATER_OP_CODES, "tfl.placeholder_for_greater_op_codes").variadic("inputs")
        .results(Any)
        .rule(control::reserved),
    op(VAR_HANDLE, "tfl.var_handle").options(&VarHandleOptions)
        .rule(resource::var_handle).flow(Flow::NamesVariable).resource(ResourceUse::Opens)
        .types(types![() -> (RESOURCE)]).tolerates(types![() -> (ANY)])
        .micro("AddVarHandle", types![() -> (RESOURCE | I32)]).keeps(40),
    op(READ_VARIABLE, "tfl.read_variable").operands(&["resource"])
        .rule(resource::variable).flow(Flow::ReadsVariable)
        .types(types![(RESOURCE | I32) -> (ANY)]).trusts_stored_shape()
        .micro("AddReadVariable", types![(RESOURCE) -> (ANY)]),
    op(ASSIGN_VARIABLE, "tfl.assign_variable").operands(&["resource", "value"]).results(Exactly(0))
        .rule(resource::variable).flow(Flow::WritesVariable).resource(ResourceUse::Writes)
        .types(types![(RESOURCE | I32, ANY) -> ()])
        .micro("AddAssignVariable", types![(RESOURCE | I32, ANY) -> ()]).keeps(16),
    op(HASHTABLE, "tfl.hashtable").options(&HashtableOptions)
        .loads(loading::hashtable).rule(resource::hashtable).resource(ResourceUse::Opens)
        .types(types![() -> (RESOURCE)]),
    op(HASHTABLE_FIND, "tfl.hashtable_find").operands(&["table", "keys", "default_value"])
        .rule(resource::hashtable_find).batches(KEYS)
        .types(types![(RESOURCE, I64, STRING) -> (STRING); (RESOURCE, STRING, I64) -> (I64)]),
    op(HASHTABLE_IMPORT, "tfl.hashtable_import").operands(&["table", "keys", "values"])
        .results(Exactly(0))
        .rule(resource::hashtable_import).resource(ResourceUse::Writes)
        .types(types![(RESOURCE, I64, STRING) -> (); (RESOURCE, STRING, I64) -> ()]),
    op(HASHTABLE_SIZE, "tfl.hashtable_size").operands(&["table"])
        .rule(resource::hashtable_size)
        .types(types![(RESOURCE) -> (I64)]),
];
