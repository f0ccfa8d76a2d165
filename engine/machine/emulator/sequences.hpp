// Sequences of instructions that get one handler, and so one dispatch. They were chosen greedily by
// the dispatches that they save in programs/benchmarks, among those that several programs run. The
// instructions themselves stay as they are, so a jump into the middle of a sequence still works,
// and nothing but the emulator knows of them.
#pragma once

// Each row has a number of its own, which names its handler.
// clang-format off
#define ORRERY_SEQUENCES(SEQUENCE) \
  SEQUENCE(0, Add, AddConstant) \
  SEQUENCE(1, Add, IfCompare) \
  SEQUENCE(2, AddConstant, AddConstant) \
  SEQUENCE(3, AddConstant, Execute) \
  SEQUENCE(4, AddConstant, Variable, Allocate, Save) \
  SEQUENCE(5, Allocate, Save, Save) \
  SEQUENCE(6, Allocate, Save, Save, Call) \
  SEQUENCE(7, Allocate, Save, Save, Save) \
  SEQUENCE(8, BindNew, PushConstant) \
  SEQUENCE(9, BindNew, PushConstant, PushVariable) \
  SEQUENCE(10, BindNew, PushPointer, PushVariable, PushConstant) \
  SEQUENCE(11, BindNew, PushValue, PushVariable) \
  SEQUENCE(12, BindNew, PushValue, PushVariable, Execute) \
  SEQUENCE(13, BindNew, PushValue, PushVariable, Move, Execute) \
  SEQUENCE(14, BindNew, PushVariable, PushVariable) \
  SEQUENCE(15, Constant, Call) \
  SEQUENCE(16, Constant, Execute) \
  SEQUENCE(17, Constant, Load) \
  SEQUENCE(18, Constant, Modulo) \
  SEQUENCE(19, Constant, Multiply) \
  SEQUENCE(20, Constant, Multiply, Add) \
  SEQUENCE(21, Deallocate, Execute) \
  SEQUENCE(22, Deallocate, Proceed) \
  SEQUENCE(23, Field, Execute) \
  SEQUENCE(24, Field, Field) \
  SEQUENCE(25, Field, Field, Field) \
  SEQUENCE(26, Field, Field, Field, Field) \
  SEQUENCE(27, Field, Field, GetConstant) \
  SEQUENCE(28, Field, GetConstant) \
  SEQUENCE(29, Field, GetList) \
  SEQUENCE(30, Field, GetStructure) \
  SEQUENCE(31, Field, GetStructure, Field, Field) \
  SEQUENCE(32, Field, GetValue) \
  SEQUENCE(33, Field, GetValue, Field, GetValue, Proceed) \
  SEQUENCE(34, Field, IfType) \
  SEQUENCE(35, Field, Jump) \
  SEQUENCE(36, GetConstant, GetConstant, Proceed) \
  SEQUENCE(37, GetConstant, Proceed) \
  SEQUENCE(38, GetList, Field, Field) \
  SEQUENCE(39, GetList, Field, Field, Jump) \
  SEQUENCE(40, GetStructure, Field, Field) \
  SEQUENCE(41, GetValue, Deallocate, Reserve, Proceed) \
  SEQUENCE(42, GetValue, GetValue, Proceed) \
  SEQUENCE(43, GetValue, Proceed) \
  SEQUENCE(44, GetValue, Wake) \
  SEQUENCE(45, IfCompareWith, IfCompareWith) \
  SEQUENCE(46, IfConstant, GetConstant, Proceed) \
  SEQUENCE(47, IfConstant, GetValue, Proceed) \
  SEQUENCE(48, IfConstant, IfType) \
  SEQUENCE(49, IfConstant, Proceed) \
  SEQUENCE(50, IfFunctor, Field) \
  SEQUENCE(51, IfFunctor, Field, Field) \
  SEQUENCE(52, IfList, Field) \
  SEQUENCE(53, IfList, Field, Field) \
  SEQUENCE(54, IfList, Field, Field, GetList) \
  SEQUENCE(55, IfList, Field, GetStructure, Field) \
  SEQUENCE(56, IfList, IfType) \
  SEQUENCE(57, IfList, IfType, IfType) \
  SEQUENCE(58, IfMayUnify, IfSame) \
  SEQUENCE(59, IfType, Field) \
  SEQUENCE(60, IfType, Field, IfType, IfOrder) \
  SEQUENCE(61, IfType, IfType) \
  SEQUENCE(62, IfType, IfType, IfCompare) \
  SEQUENCE(63, IfType, Try, GetValue, GetValue, Proceed) \
  SEQUENCE(64, Load, Add) \
  SEQUENCE(65, Load, Add, Load, GetValue) \
  SEQUENCE(66, Load, AddConstant) \
  SEQUENCE(67, Load, Call) \
  SEQUENCE(68, Load, Cut) \
  SEQUENCE(69, Load, Cut, Fail) \
  SEQUENCE(70, Load, Deallocate, Execute) \
  SEQUENCE(71, Load, GetValue) \
  SEQUENCE(72, Load, GetValue, Deallocate, Proceed) \
  SEQUENCE(73, Load, GetValue, Wake) \
  SEQUENCE(74, Load, Inline) \
  SEQUENCE(75, Load, Load) \
  SEQUENCE(76, Load, Load, Add) \
  SEQUENCE(77, Load, Load, Call) \
  SEQUENCE(78, Load, Load, Deallocate, Execute) \
  SEQUENCE(79, Load, Load, Load, Deallocate, Execute) \
  SEQUENCE(80, Mark, Try) \
  SEQUENCE(81, Mark, Try, NewTerm, PushConstant) \
  SEQUENCE(82, Mark, Try, Variable) \
  SEQUENCE(83, Move, Call) \
  SEQUENCE(84, Move, Execute) \
  SEQUENCE(85, Move, Move) \
  SEQUENCE(86, Move, Move, Call) \
  SEQUENCE(87, Move, Move, Move) \
  SEQUENCE(88, Move, Move, Move, Call) \
  SEQUENCE(89, Move, Move, Move, Execute) \
  SEQUENCE(90, Multiply, Add) \
  SEQUENCE(91, Multiply, Multiply) \
  SEQUENCE(92, NewTerm, PushConstant) \
  SEQUENCE(93, NewTerm, PushConstant, PushConstant) \
  SEQUENCE(94, NewTerm, PushConstant, PushSlot, PushSlot) \
  SEQUENCE(95, NewTerm, PushPointer, PushValue, PushConstant, PushValue) \
  SEQUENCE(96, NewTerm, PushSlot, PushSlot) \
  SEQUENCE(97, NewTerm, PushValue, PushValue, Move) \
  SEQUENCE(98, Pop, Execute) \
  SEQUENCE(99, PushPointer, PushConstant) \
  SEQUENCE(100, PushValue, PushValue) \
  SEQUENCE(101, PushValue, PushValue, Proceed) \
  SEQUENCE(102, PushValue, PushVariable) \
  SEQUENCE(103, PushVariable, PushVariable) \
  SEQUENCE(104, PushVariable, PushVariable, Wake) \
  SEQUENCE(105, Save, Move, Call) \
  SEQUENCE(106, Save, Move, Move, Call) \
  SEQUENCE(107, Save, Save) \
  SEQUENCE(108, Save, Save, Move, Call) \
  SEQUENCE(109, Save, Save, Move, Move, Call) \
  SEQUENCE(110, Save, Save, Save, Save) \
  SEQUENCE(111, Switch, IfType) \
  SEQUENCE(112, Trust, Execute) \
  SEQUENCE(113, Trust, Field, Field) \
  SEQUENCE(114, Trust, Field, Field, Execute) \
  SEQUENCE(115, Try, GetValue) \
  SEQUENCE(116, Try, GetValue, Proceed) \
  SEQUENCE(117, Try, MarkBelow) \
  SEQUENCE(118, Variable, Allocate, Save, Save, Save) \
  SEQUENCE(119, Variable, Save, Load) \
  SEQUENCE(120, Variable, Save, Load, Call) \
  SEQUENCE(121, Variable, Variable) \
  SEQUENCE(122, Wake, Cut) \
  SEQUENCE(123, Wake, Cut, Execute) \
  SEQUENCE(124, Wake, Cut, Proceed) \
  SEQUENCE(125, Wake, IfMayUnify) \
  SEQUENCE(126, Wake, Variable, Inline)
// clang-format on
